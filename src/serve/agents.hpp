// Reading agents, and giving them beliefs and approvals. Everything here is for the world's thread,
// and throws `Refusal` or `json::Misfit` before it changes anything.
#pragma once

#include "connect/secrets.hpp"
#include "serve/http.hpp"
#include "serve/signatures.hpp"
#include "world/input.hpp"

namespace tenet {
class BeliefTable;
class Runtime;
}  // namespace tenet

namespace tenet::serve {

struct Membership;

Refusal unknown_agent(std::string_view name);

// Whether the row matches a literal of its predicate, whatever their annotations.
bool is_instance(const BeliefTable& table, std::uint32_t row, const Term& literal);
// The lists "beliefs", "stale" and "rules", as text.
Value list_beliefs(Mind& mind, bool is_annotated);

class Agents {
 public:
  Agents(Runtime& runtime, const connect::Secrets& secrets, const Membership* membership)
      : runtime_(runtime), secrets_(secrets), membership_(membership) {}

  std::vector<std::string> names() const;
  void look(const std::string& agent, const std::function<void(Mind&)>& reader) const;
  // Each agent that has declarations, with its signatures. One of each program is loaded for it. A
  // node may leave out those of a program that are more than `enough`.
  void for_each_declaring(
      std::size_t enough,
      const std::function<void(const std::string&, const std::vector<Signature>&)>& visit);

  Value list() const;
  Value describe(const std::string& agent, bool is_annotated);
  // The lists "beliefs" and "goals": what may be posted.
  Value accepts(Mind& mind);
  // Of one agent, or of all.
  Value approvals(const std::string* agent);

  // Each `body` is as for `Signatures::read`.
  using Act = std::function<Result(const Term& literal, const std::string& text)>;
  // Refuses an input that the agent has no room for, and otherwise has `act` give it.
  Result take(const std::string& agent, Signature::Kind kind, const Value& body, Act act);
  // From a `Result::change`, when the agent takes it at once.
  void give(const std::string& agent, input::Any input) const;
  Result believe(const std::string& agent, const Value& body);
  Result withdraw(const std::string& agent, const Value& body);
  Result answer_approval(const std::string& agent, std::uint64_t id, bool approved) const;

  Signatures signatures;

 private:
  std::pair<Term, std::string> read(Mind& mind, Signature::Kind kind, const Value& body);
  void check_room(Mind& mind);

  Runtime& runtime_;
  const connect::Secrets& secrets_;
  const Membership* membership_;
  // Measuring an agent takes long, so one that is full counts as full until then.
  std::map<std::string, std::chrono::steady_clock::time_point, std::less<>> full_until_;
};

}  // namespace tenet::serve
