#include "durable/positions.hpp"

#include <fmt/format.h>

#include "durable/damage.hpp"

namespace tenet::durable {
namespace {

// What an instruction stands for in the source, or nothing.
std::string_view landmark_word(Op op) {
  switch (op) {
    case Op::Step:
      return "step";
    case Op::Chosen:
      return "context";
    case Op::Return:
    case Op::Proceed:
      return "end";
    case Op::Query:
    case Op::QueryTerm:
      return "query";
    case Op::Builtin:
    case Op::Solutions:
      return "internal_action";
    case Op::Achieve:
    case Op::Recur:
    case Op::Test:
      return "goal";
    case Op::Revise:
    case Op::Replace:
      return "change";
    case Op::Act:
    case Op::Run:
      return "action";
    case Op::Either:
      return "alternative";
    case Op::Try:
      return "condition";
    case Op::Enter:
      return "round";
    case Op::Wait:
      return "wait";
    case Op::Clock:
      return "clock";
    case Op::Undo:
    case Op::Parallel:
      return "block";
    default:
      return {};
  }
}

bool can_jump(Op op) {
  return op == Op::Either || op == Op::Try || op == Op::Wait || op == Op::Parallel;
}

// Steps count from one, in the order written. What comes before them belongs to step zero.
struct Landmark {
  std::string_view word;
  std::int32_t step = 0;
  std::int32_t number = 0;  // Among those of its step with the same word.
};

// Calls `visit(pc, step)` for each instruction with this word, until it returns true.
template <class Visit>
void visit_landmarks(const Code& code, std::string_view word, Visit visit) {
  std::int32_t step = 0;
  for (const Instruction& instruction : code.instructions) {
    if (instruction.op == Op::Step) step = instruction.operand + 1;
    if (landmark_word(instruction.op) == word && visit(&instruction, step)) return;
  }
}

Landmark landmark_at(Pc pc, const Code& code) {
  Landmark landmark{landmark_word(pc->op)};
  visit_landmarks(code, landmark.word, [&](Pc each, std::int32_t step) {
    landmark.step = step;
    return each == pc;
  });
  visit_landmarks(code, landmark.word, [&](Pc each, std::int32_t step) {
    if (step == landmark.step) ++landmark.number;
    return each == pc;
  });
  return landmark;
}

Pc past_jumps(Pc pc) {
  while (pc->op == Op::Jump) pc += pc->operand;
  return pc;
}

// How `pc` stands to a landmark, and that landmark.
std::pair<std::string_view, Pc> relation_of(Pc pc, const Code& code) {
  const Pc first = code.instructions.data();
  if (const Pc goal = past_jumps(pc); !landmark_word(goal->op).empty()) return {"at", goal};
  if (pc != first && !landmark_word(pc[-1].op).empty()) return {"after", pc - 1};
  for (Pc each = first; each != pc; ++each)
    if (can_jump(each->op) && each + each->operand == pc) return {"beyond", each};
  if (pc != first) throw std::logic_error("an intention is at rest in a place that has no name");
  return {"start", nullptr};
}

Pc find_position(const Term& position, const Code& code) {
  if (position.is_atom() && position.name() == "start") return code.instructions.data();
  Pc found = nullptr;
  if (position.is_structure() && position.arity() == 1 && position[0].is_structure() &&
      position[0].arity() == 2) {
    const Term& landmark = position[0];
    double number = 0;
    visit_landmarks(code, landmark.name(), [&](Pc each, std::int32_t step) {
      if (step == landmark[0].number() && ++number == landmark[1].number()) found = each;
      return found != nullptr;
    });
  }
  if (found != nullptr && position.name() == "at") return found;
  if (found != nullptr && position.name() == "after" && is_within(found + 1, code))
    return found + 1;
  if (found != nullptr && position.name() == "beyond" && can_jump(found->op))
    return found + found->operand;
  throw Damage("an intention is at a place that its plan does not have");
}

}  // namespace

bool is_within(Pc pc, const Code& code) {
  const Pc first = code.instructions.data();
  return !std::less()(pc, first) && std::less()(pc, first + code.instructions.size());
}

void describe_position(Form& form, Pc& pc, const Code& code) {
  if (form.is_reading()) return void(pc = find_position(form.term(), code));
  const auto [relation, place] = relation_of(pc, code);
  std::string& text = form.writer().out.text;
  text += relation;
  if (place == nullptr) return;
  const Landmark landmark = landmark_at(place, code);
  fmt::format_to(std::back_inserter(text), "({}({},{}))", landmark.word, landmark.step,
                 landmark.number);
}

}  // namespace tenet::durable
