// The goals that clients have set. Each has a note, which outlasts it and holds how it ended.
#pragma once

#include "runtime/notes.hpp"
#include "serve/agents.hpp"
#include "serve/membership.hpp"

namespace tenet::serve {

inline constexpr std::chrono::seconds longest_patience{300};

// Throws `Refusal` unless it is from zero to `longest_patience`.
std::chrono::milliseconds patience_of(double seconds);

class Goals {
 public:
  Goals(Runtime& runtime, Agents& agents, const Membership* membership)
      : runtime_(runtime), agents_(agents), membership_(membership) {}

  Result start(const std::string& agent, const Value& body, std::chrono::milliseconds patience);
  // If `agent` is given, the goal has to be its own.
  Result await(const std::string& id, const std::string* agent, std::chrono::milliseconds patience);
  Result cancel(const std::string& id, const std::string* agent);
  Value status(const std::string& id);
  bool has_ended(const std::string& id) const;
  // The id of the goal that this entry ends, or null.
  const std::string* hear(const Transition& entry);
  // On a cluster, an id names the partition of its agent. From any thread.
  std::optional<Partition> partition_in(std::string_view id) const;

 private:
  // Null if there is no such goal here.
  const Notes::Note* note_of(const std::string& id) const;
  Value record_of(const std::string& id, const std::string* agent = nullptr) const;
  void keep(const Value& record);
  std::string next_id(const std::string& agent);
  void add_live_state(Value& record, Mind& mind);

  Runtime& runtime_;
  Agents& agents_;
  const Membership* membership_;
};

}  // namespace tenet::serve
