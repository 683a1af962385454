// What a service said, or why it did not. It holds no term, so any thread may have it.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>

#include "connect/secrets.hpp"

namespace tenet::connect {

struct Fault {
  std::string kind;  // As in `error(Kind)`.
  std::string message;
  // The request left, and nothing says that it was refused. Unless the action is idempotent, its
  // kind then becomes `outcome_unknown`.
  bool may_have_happened = false;
  int status = 0;  // Of an HTTP reply.
  std::optional<std::chrono::seconds> retry_after{};
};

struct Answer {
  static Answer of(json::Value value);
  // Its value is the JSON that the text spells, or else the text.
  static Answer of_text(std::string text);
  static Answer of(Fault fault) { return {.fault = std::move(fault)}; }

  void scrub(const Secrets& secrets);

  std::optional<Fault> fault{};
  std::shared_ptr<json::Value> value{};  // Null only with a fault.
  std::optional<std::string> text{};     // Set if the service answered in words.
};

using Done = std::function<void(Answer)>;

// The start of what a service said, on one line and without secrets, for the message of a fault.
std::string quote(std::string said, const Secrets& secrets);

}  // namespace tenet::connect
