// Such a class is a short AgentSpeak source, whose plans call one internal action. The rest of it
// is lib/society/hosted.asl.
#include "runtime/hosted_artifacts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "mind/wording.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/runtime.hpp"
#include "runtime/values.hpp"

namespace tenet {
namespace {

Literal fact_named(std::string_view name, List values = {}) {
  const std::size_t mark = name.find("::");
  const bool has_space = mark != std::string_view::npos;
  Literal fact(std::string(has_space ? name.substr(mark + 2) : name), std::move(values));
  if (has_space) fact.space = name.substr(0, mark);
  return fact;
}

auto is_named(std::string_view name) {
  return [wanted = fact_named(name)](const Literal& fact) {
    return fact.name == wanted.name && fact.space == wanted.space && !fact.is_negated;
  };
}

std::string action_for_class(std::string_view class_name) {
  std::string name = "artifact.of_";
  for (const unsigned char c : class_name)
    name += std::isalnum(c) != 0 ? std::string(1, static_cast<char>(c)) : fmt::format("_{:02x}", c);
  return name;
}

std::string source_for_class(const std::string& action, const ArtifactClass& operations) {
  std::string source = fmt::format(
      "{{ include(\"$tenet/society/hosted.asl\") }}\n"
      "@[tenet_builtin] +!artifact::host(Request, Reply) <- {}(Request, Reply).\n",
      action);
  for (const auto& [name, code] : operations) {
    const std::string word = readable(Term::atom(name));
    source += name == "dispose" ? "+!dispose <- !artifact::hosted(dispose, self, []).\n"
                                : fmt::format(
                                      "@[variadic] +!{}(Arguments)[source(Agent)] <- "
                                      "!artifact::hosted({}, Agent, Arguments).\n",
                                      name == "init" ? "tenet_init" : word, word);
  }
  return source;
}

Literal ending_of(const Operation& operation) {
  if (operation.refusal)
    return {"refused", {*operation.refusal, operation.reason ? List{*operation.reason} : List()}};
  if (operation.waits) return atom("waits");
  return {"done",
          {operation.arguments, List(operation.facts.begin(), operation.facts.end()),
           static_cast<double>(operation.takes.count()) / 1000}};
}

// `request(Name, Agent, Arguments, Facts)` to `reply(Signals, Ending)`.
bool answer_request(const ArtifactClass& operations, Invocation& call) {
  const Literal& request = call[0].literal();
  Operation operation{request[0].string(), request[2].list(), call.agent, request[1].string()};
  for (const Value& fact : request[3].list()) operation.facts.push_back(fact.literal());
  perform_operation(operations, operation);
  call[1] = Literal(
      "reply", {List(operation.signals.begin(), operation.signals.end()), ending_of(operation)});
  return true;
}

}  // namespace

Value& Operation::operator[](std::size_t position) {
  if (position >= arguments.size())
    throw_usage_error(fmt::format("{} has no argument at position {}", name, position));
  return arguments[position];
}

const Literal& Operation::get(std::string_view fact) const {
  const auto latest_first = std::views::reverse(facts);
  const auto found = std::ranges::find_if(latest_first, is_named(fact));
  if (found == latest_first.end())
    throw_usage_error(fmt::format("{} has no fact named {}", artifact, fact));
  return *found;
}

bool Operation::has(std::string_view fact) const {
  return std::ranges::any_of(facts, is_named(fact));
}

void Operation::add(std::string_view fact, List values) {
  facts.push_back(fact_named(fact, std::move(values)));
}

void Operation::set(std::string_view fact, List values) {
  remove(fact);
  add(fact, std::move(values));
}

void Operation::remove(std::string_view fact) { std::erase_if(facts, is_named(fact)); }

void Operation::signal(Literal event) { signals.push_back(std::move(event)); }

void Operation::signal(const std::string& observer, Literal event) {
  event.annotations.emplace_back(Literal("to", {atom(observer)}));
  signal(std::move(event));
}

void Operation::refuse(std::string message, std::optional<Value> why) {
  refusal = std::move(message);
  reason = std::move(why);
}

void perform_operation(const ArtifactClass& operations, Operation& operation) {
  try {
    const std::size_t arity = operation.arguments.size();
    const auto found = operations.find(operation.name);
    if (found == operations.end())
      throw_usage_error("there is no operation named " + operation.name);
    found->second(operation);
    if (operation.arguments.size() != arity)
      throw_usage_error("the number of arguments has been changed");
  } catch (...) {
    operation.refuse(current_exception_message());
  }
}

void World::define_artifact(const std::string& class_name, ArtifactClass operations) {
  for (const auto& [name, code] : operations)
    if (name.empty() || !code) throw_usage_error("each operation needs a name and a function");
  const std::string action = action_for_class(class_name);
  std::string source = source_for_class(action, operations);
  define_internal_action(action, [all = std::move(operations)](Invocation& call) {
    return answer_request(all, call);
  });
  changing().system.loader().host_artifacts[class_name] = std::move(source);
}

}  // namespace tenet
