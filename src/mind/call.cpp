#include "mind/call.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "mind/mind.hpp"
#include "term/print.hpp"

namespace tenet {
namespace {

// The frame whose variables the user wrote, or null.
const Frame* written_frame(const Intention& intention) {
  for (std::uint32_t depth = intention.frames.size(); depth-- > 0;)
    if (!intention.frames[depth].has(Frame::Inline))
      return intention.frames[depth].plan != nullptr ? &intention.frames[depth] : nullptr;
  return nullptr;
}

// Calls `visit(name, cell)` for each named variable, until it returns true.
template <class Visit>
void visit_named_variables(const Intention& intention, Visit visit) {
  const Frame* frame = written_frame(intention);
  if (frame == nullptr) return;
  const std::vector<std::string>& names = frame->plan->source.variables;
  const std::vector<std::uint32_t>& slots = frame->plan->slot_of_variable;
  for (std::size_t i = 0; i < std::min(names.size(), slots.size()); ++i)
    if (names[i] != "_" && visit(names[i], intention.bindings.cells[frame->base + slots[i]]))
      return;
}

}  // namespace

std::function<std::string_view(std::uint32_t)> variable_names(const Intention& intention) {
  return [&intention](std::uint32_t index) {
    std::string_view found;
    visit_named_variables(intention, [&](std::string_view name, const Term& cell) {
      if (intention.bindings.deref(cell).identical(Term::variable(index))) found = name;
      return !found.empty();
    });
    return found;
  };
}

std::int64_t Call::integer(std::size_t position) const {
  const double value = number(position);
  return std::isnan(value) ? 0 : static_cast<std::int64_t>(std::clamp(value, -0x1p53, 0x1p53));
}

void Call::wrong_argument(std::size_t position, std::string_view expected) const {
  const Term& given = args_[position];
  const std::string text =
      to_text(given, {.variable_name = variable_names(intention_), .abbreviate_after = 100});
  throw StepError(
      "wrong_arguments",
      fmt::format("argument {} of {} must be {}, but {} {}", position + 1, builtin_.name, expected,
                  given.is_variable() ? text : "is", given.is_variable() ? "has no value" : text));
}

void Call::error(std::string_view message) const {
  throw StepError("internal_action", fmt::format("{}: {}", builtin_.name, message));
}

void Call::append_term(std::string& out, const Term& term) const {
  term.is_open() ? tenet::print(out, term, {.variable_name = variable_names(intention_)})
                 : tenet::print(out, term);
}

void Call::append_text(std::string& out, const Term& term) const {
  term.is_string() ? void(out += term.text()) : append_term(out, term);
}

std::string Call::text(const Term& term) const {
  std::string out;
  append_text(out, term);
  return out;
}

std::vector<std::pair<std::string_view, Term>> Call::variables() const {
  std::vector<std::pair<std::string_view, Term>> result;
  visit_named_variables(intention_, [&](std::string_view name, const Term& cell) {
    result.emplace_back(name, bindings_.resolve(cell));
    return false;
  });
  return result;
}

void Call::print(std::string text, LogLevel level, bool ends_line) {
  const int verbosity = mind_.agent.options.verbosity;
  if (level == LogLevel::Fine && verbosity < 2) return;
  const bool is_bare = verbosity == 0 && level == LogLevel::Info;
  mind_.society.print(std::move(text), !is_bare, ends_line || !is_bare);
}

void Call::set_verbosity(int verbosity) {
  mind_.agent.options.verbosity = static_cast<std::uint8_t>(std::clamp(verbosity, 0, 2));
}

Span Call::span() const {
  return mind_.current_span(mind_.current != nullptr ? *mind_.current : intention_);
}

Span Call::span_of(const Term& functor) const {
  for (std::uint32_t depth = intention_.frames.size(); depth-- > 0;) {
    const Frame& frame = intention_.frames[depth];
    if (frame.step == nullptr || frame.has(Frame::Inline | Frame::Pending)) continue;
    Stack<const Term*, 8> pending;
    for (pending.push(&frame.plan->steps[frame.step->operand].formula); !pending.empty();) {
      const Term& parent = *pending.pop();
      for (std::size_t i = 0; parent.has_parts() && i < parent.parts().size(); ++i) {
        if (parent.parts()[i].has(functor)) return frame.plan->source.span_of(parent, i);
        pending.push(&parent.parts()[i]);
      }
    }
  }
  return {};
}

std::uint32_t Call::draw_below(std::uint32_t bound) {
  Fate* const fate = mind_.society.fate;
  return fate != nullptr ? fate->choose(Fate::Question::Chance, bound) : random().below(bound);
}

double Call::draw_fraction() {
  static constexpr std::array samples{0.0, 0.2, 0.4, 0.6, 0.8, 1 - 0x1p-53};
  Fate* const fate = mind_.society.fate;
  return fate != nullptr ? samples.at(fate->choose(Fate::Question::Fraction, samples.size()))
                         : random().fraction();
}

Random& Call::random() {
  mind_.society.note(Fate::Use::Generator);
  mind_.society.drew_random = true;
  return mind_.agent.random;
}

const Clock& Call::clock() const {
  mind_.society.note(Fate::Use::Clock);
  return mind_.society.clock;
}

}  // namespace tenet
