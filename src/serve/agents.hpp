// Reading agents, and giving them beliefs and approvals. Everything here is for the world's thread,
// and throws `Refusal` or `json::Misfit` before it changes anything.
#pragma once

#include "serve/http.hpp"
#include "serve/signatures.hpp"

namespace tenet {
class Runtime;
}

namespace tenet::serve {

Refusal unknown_agent(std::string_view name);

// The lists "beliefs", "stale" and "rules", as text.
Value list_beliefs(Mind& mind, bool is_annotated);

// How an input names its literal, once the agent is at hand.
using Reading = std::function<std::pair<const Signature*, Term>(Mind&)>;

class Agents {
 public:
  Agents(Runtime& runtime, std::string token) : runtime_(runtime), token_(std::move(token)) {}

  std::vector<std::string> names() const;
  void look(const std::string& agent, const std::function<void(Mind&)>& reader) const;
  // Each agent that has declarations, with its signatures. Few of them are loaded for it.
  void for_each_declaring(
      const std::function<void(const std::string&, const std::vector<Signature>&)>& visit);

  Value list() const;
  Value describe(const std::string& agent, bool is_annotated);
  // Of one agent, or of all.
  Value approvals(const std::string* agent);

  Reading reading(Signature::Kind kind, Value body);
  // Refuses an input that the agent has no room for, and otherwise gives `act` its literal and
  // text.
  Result take(const std::string& agent, Reading read,
              std::function<Result(Mind&, const Signature&, const Term&, std::string)> act);
  Result believe(const std::string& agent, Reading read);
  Result withdraw(const std::string& agent, Value body);
  static Result answer_approval(const std::string& agent, std::uint64_t id, bool approved);

  Signatures signatures;

 private:
  void check_room(Mind& mind);

  Runtime& runtime_;
  std::string token_;
  // Measuring an agent takes long, so one that is full counts as full until then.
  std::map<std::string, std::chrono::steady_clock::time_point, std::less<>> full_until_;
};

}  // namespace tenet::serve
