// What in memory is a pointer or a hash, and in a store has to be a name.
#include "durable/damage.hpp"
#include "durable/positions.hpp"
#include "durable/scribe.hpp"

namespace tenet::durable {
namespace {

const Instruction backtrack{.op = Op::Fail};

// The compiler keeps its forms for as long as the world lasts.
std::shared_ptr<const Code> unowned(const Code& code) { return {std::shared_ptr<void>(), &code}; }

}  // namespace

// A form is `step(Functor)`, `formula(Functor)` or `any_predicate`; a program's code is its digest;
// and code made at run time is a piece.
void Scribe::write_code(Form& form, const Code& code) {
  TermWriter& writer = form.writer();
  if (code.is_form) {
    const Term& term = code.source.term;
    const bool is_rule = term.has(words.rule);
    if (is_rule && &code == &mind.society.compiler->rule_for_any_predicate())
      return void(writer.out.text += "any_predicate");
    return writer.write(
        Term::structure(is_rule ? "formula" : "step", {(is_rule ? term[0] : term).functor()}));
  }
  std::optional<Digest> id = edition.id_of(code);
  if (id) codebook_.keep(code, *id);
  if (id || (id = codebook_.id_of_fetched(code))) return form.digest_value(*id);
  const auto [entry, is_new] = written_code_.try_emplace(&code);
  if (is_new)
    entry->second = dossier.pieces.add(write([&](Form& own) { codebook_.write(own, code); }));
  writer.write_piece(entry->second);
}

std::shared_ptr<const Code> Scribe::read_code(const Term& reference) {
  Compiler& compiler = *mind.society.compiler;
  if (reference.is_string()) {
    const Digest id = from_hex(reference.text());
    std::shared_ptr<const Code> current = edition.find(id);
    return current ? current : codebook_.fetch(id);
  }
  if (reference.is_atom()) return unowned(compiler.rule_for_any_predicate());
  if (reference.is_structure() && reference.arity() == 1 && reference[0].is_symbol())
    return reference.name() == "step" ? unowned(compiler.plan_for(reference[0]))
                                      : unowned(compiler.rule_for(reference[0]));
  auto& [record, code] = read_code_[reference.bits()];
  if (!code) code = codebook_.read(record = reference);
  return code;
}

// It may have left the library or the beliefs, and `code_at` has to find a rule again.
const Code& Scribe::read_running_code(const Term& reference) {
  const std::shared_ptr<const Code> code = read_code(reference);
  const bool is_rule = code->source.term.has(words.rule) && !code->is_form;
  if ((reference.is_list() || is_rule) && running_code_.insert(code.get()).second)
    agent.extra().retired.push_back(code);
  return *code;
}

void Scribe::plan(Form& form, std::string_view name, const Plan*& plan) {
  form.field_if(plan != nullptr, name, [&] {
    if (!form.is_reading()) return write_code(form, *plan);
    const Code& code = read_running_code(form.term());
    if (code.source.term.has(words.rule)) throw Damage("a rule stands for a plan");
    plan = static_cast<const Plan*>(&code);
  });
}

void Scribe::position(Form& form, std::string_view name, Pc& pc, const Code* code) {
  if (code != nullptr)
    form.field_if(is_within(pc, *code), name, [&] { describe_position(form, pc, *code); });
}

const Code* Scribe::code_at(Pc pc, const Intention& intention) {
  for (std::uint32_t depth = intention.frames.size(); depth-- > 0;) {
    const Frame& frame = intention.frames[depth];
    const bool is_choosing =
        depth + 1 == intention.frames.size() && agent.preempted == intention.handle;
    if ((!frame.has(Frame::Pending) || is_choosing) && frame.plan != nullptr &&
        is_within(pc, *frame.plan))
      return frame.plan;
  }
  if (rules_.empty()) {
    const auto add = [this](const Rule* rule) { rules_.emplace(rule->instructions.data(), rule); };
    std::ranges::for_each(mind.society.compiler->rule_forms(), add);
    for (const auto& [functor, table] : agent.beliefs.tables())
      for (const auto& rule : table->rules()) add(rule.get());
    for (const auto& code : agent.extra().retired)
      if (code->source.term.has(words.rule)) add(static_cast<const Rule*>(code.get()));
  }
  const auto later = rules_.upper_bound(pc);
  return later != rules_.begin() && is_within(pc, *std::prev(later)->second)
             ? std::prev(later)->second
             : nullptr;
}

void Scribe::position(Form& form, std::string_view name, Pc& pc, const Intention& intention) {
  form.record_if(true, name, [&] {
    const Code* code = form.is_reading() ? nullptr : code_at(pc, intention);
    if (!form.is_reading() && code == nullptr && pc->op != Op::Fail)
      throw std::logic_error("an intention runs code that its agent does not have");
    // A place in no code is the one at which the VM backtracks.
    if (code == nullptr) pc = &backtrack;
    form.field_if(code != nullptr, "code", [&] {
      form.is_reading() ? void(code = &read_running_code(form.term())) : write_code(form, *code);
    });
    position(form, "place", pc, code);
  });
}

void Scribe::timer_key(Form& form, std::string_view name, TimerKey& key) {
  form.record_if(key != TimerKey(), name, [&] {
    form.field("due", key.due, never);
    form.field("n", key.serial);
  });
}

void Scribe::timer(Form& form, std::string_view name, TimerKey& key, const Timer& timer) {
  form.record_if(key != TimerKey(), name, [&] {
    form.field("due", key.due, never);
    form.field("n", key.serial);
    bool is_over = !agent.extra().timers.contains(key);
    form.field("over", is_over);
    if (form.is_reading() && !is_over) agent.extras->timers.emplace(key, timer);
  });
}

void Scribe::topic(Form& form, Topic& topic) {
  auto& patterns = agent.journal->patterns;
  const auto known = form.is_reading() ? patterns.end() : patterns.find(topic);
  Term pattern = known != patterns.end() ? known->second : Term();
  form.field("on", pattern);
  if (!form.is_reading() || !pattern) return;
  if (!pattern.is_number() && !pattern.has_functor()) throw Damage("a watch is on no literal");
  topic = Topic::of(pattern);
  patterns.emplace(topic, pattern);
}

void Scribe::watches(Form& form, std::string_view name, Watches& all, Watches::Watcher watcher,
                     Row& list, Topic fallback) {
  std::vector<std::pair<Topic, std::uint64_t>> entries;
  all.visit(list,
            [&](const Topic& each, std::uint64_t serial) { entries.emplace_back(each, serial); });
  form.records(name, entries, [&](auto& entry) {
    if (form.is_reading()) entry.first = fallback;
    topic(form, entry.first);
    form.field("n", entry.second);
    // After an edit, declarations find out anew what they read.
    if (form.is_reading() && (!is_edited || &all == &agent.extras->watches))
      read_watches_.push_back({entry.second, &all, watcher, entry.first, &list});
  });
}

void Scribe::restore_watches() {
  std::ranges::sort(read_watches_, {}, &ReadWatch::serial);
  for (const ReadWatch& watch : std::exchange(read_watches_, {}))
    watch.watches->add(watch.watcher, watch.topic, *watch.list, watch.serial);
}

}  // namespace tenet::durable
