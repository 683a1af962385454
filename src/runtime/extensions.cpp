#include "runtime/extensions.hpp"

#include <fmt/format.h>

#include "runtime/diagnostics.hpp"
#include "runtime/values.hpp"
#include "term/code.hpp"
#include "term/error.hpp"
#include "term/list.hpp"

namespace tenet {
namespace {

// The agent's memory limit is not the host's, and no exception of the host's may cross the VM.
template <class Code>
auto call_out(std::string_view name, Code code) {
  try {
    const memory::Ceiling lifted(memory::unlimited);
    return code();
  } catch (...) {
    throw StepError("internal_action", fmt::format("{}{}{}", name, name.empty() ? "" : ": ",
                                                   current_exception_message()));
  }
}

template <class Function>
const Function& definition_of(const Extensions::Table<Function>& table, std::string_view name) {
  const auto found = table.find(name);
  if (found == table.end()) throw std::runtime_error("the host has not defined it");
  return *found->second;
}

PendingEvent to_event(const Term& trigger) {
  static constexpr std::array<const char*, trigger_kinds> kinds{"+",  "-",  "+!", "-!",
                                                                "+?", "-?", "^!", "^?"};
  return {kinds[trigger.symbol().variant], to_literal(trigger[0])};
}

template <class Items, class Convert>
auto each_converted(const Items& items, Convert convert) {
  std::vector<decltype(convert(items[0]))> converted;
  converted.reserve(items.size());
  for (const auto& item : items) converted.push_back(convert(item));
  return converted;
}

Vector<Term> to_terms(const std::vector<Literal>& literals) {
  Vector<Term> terms;
  for (const Literal& literal : literals) terms.push_back(to_term(literal));
  return terms;
}

Counsel counsel_from(const std::string& agent, const std::shared_ptr<const Hooks>& hooks) {
  Counsel counsel;
  if (hooks->select_event) {
    counsel.select_event = [agent, hooks](Counsel::Terms triggers) {
      return call_out(
          "", [&] { return hooks->select_event(agent, each_converted(triggers, to_event)); });
    };
  }
  if (hooks->select_plan) {
    counsel.select_plan = [agent, hooks](const Term& trigger, Counsel::Terms labels) {
      const auto to_plan = [](const Term& label) { return ApplicablePlan{to_literal(label)}; };
      return call_out("", [&] {
        return hooks->select_plan(agent, to_event(trigger), each_converted(labels, to_plan));
      });
    };
  }
  if (hooks->select_intention) {
    counsel.select_intention = [agent, hooks](std::span<const Counsel::Contender> contenders) {
      const auto to_ready = [](const Counsel::Contender& each) {
        return ReadyIntention{each.id, to_event(each.origin), to_literal(each.label)};
      };
      return call_out(
          "", [&] { return hooks->select_intention(agent, each_converted(contenders, to_ready)); });
    };
  }
  if (hooks->revise_beliefs) {
    counsel.revise = [agent, hooks](const Counsel::Proposal& proposal) {
      return call_out("", [&] {
        const Revision proposed{each_converted(proposal.removed, to_literal),
                                each_converted(proposal.added, to_literal)};
        const Revision revised = hooks->revise_beliefs(agent, proposed);
        // A set or a map would not survive the way there and back.
        if (revised.removed == proposed.removed && revised.added == proposed.added) return proposal;
        return Counsel::Proposal{to_terms(revised.removed), to_terms(revised.added)};
      });
    };
  }
  return counsel;
}

// The usual solution, which only gives numbers and strings to variables. None if it does more.
Term plain_solution_from(const List& solution, const List& given, const Term& arguments) {
  if (solution.size() != given.size()) return {};
  ListBuilder values;
  std::size_t position = 0;
  for (const Term& argument : elements(arguments)) {
    const Value& value = solution[position];
    if (!argument.is_open() && value == given[position]) {
      values.add(argument);
    } else if (value.is<double>() || value.is<std::string>()) {
      values.add(to_term(value));
    } else {
      return {};
    }
    ++position;
  }
  return values.finish();
}

// An argument that had no variable and is unchanged need not be unified again.
Term solution_from(List solution, const List& given, const Term& arguments) {
  if (solution.size() != given.size())
    throw std::runtime_error("the number of arguments has been changed");
  std::size_t position = 0;
  for (const Term& argument : elements(arguments)) {
    if (!argument.is_open() && solution[position] == given[position]) solution[position] = {};
    ++position;
  }
  return to_term(Value(std::move(solution)));
}

}  // namespace

Invocation::Invocation(std::string caller, List values)
    : agent(std::move(caller)), arguments(values), given_(std::move(values)) {}

Value& Invocation::operator[](std::size_t position) {
  if (position >= arguments.size())
    throw_usage_error(fmt::format("the call has no argument at position {}", position));
  return arguments[position];
}

void Invocation::offer() { offered_.push_back(std::exchange(arguments, given_)); }

void Extensions::set_hooks(const std::string& agent, const std::shared_ptr<const Hooks>& hooks) {
  counsels_[agent] = std::make_shared<Counsel>(counsel_from(agent, hooks));
}

const Counsel* Extensions::counsel_for(const Term& agent) const {
  const auto found = counsels_.find(agent.name());
  return found != counsels_.end() ? found->second.get() : nullptr;
}

Term Extensions::run_action(std::string_view name, const Term& agent, const Term& arguments) {
  return call_out(name, [&] {
    Invocation call(std::string(agent.name()), std::get<List>(to_value(arguments).content));
    const bool holds = definition_of(internal_actions, name)(call);
    if (holds && call.offered_.empty()) {
      if (Term plain = plain_solution_from(call.arguments, call.given_, arguments))
        return Term::cons(std::move(plain), Term::nil());
      call.offered_.push_back(std::move(call.arguments));
    }
    ListBuilder solutions;
    for (List& solution : call.offered_)
      solutions.add(solution_from(std::move(solution), call.given_, arguments));
    return solutions.finish();
  });
}

double Extensions::evaluate(std::string_view name, std::span<const Term> arguments) {
  return call_out(name, [&] {
    return to_term(Value(definition_of(functions, name)(to_values(arguments)))).number();
  });
}

}  // namespace tenet
