// Artifacts whose operations are C++. The world keeps each artifact's state, as facts, so that it
// is stored and copied with the rest.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>

#include "tenet/value.hpp"

namespace tenet {

// One call, such as `pay(5)`, with a copy of the artifact's facts. The operation changes it in
// place. To bind a variable of the caller, assign to its argument.
struct Operation {
  // Throws `Error` if there is no such argument.
  Value& operator[](std::size_t position);

  // The latest fact with this name. Throws `Error` if there is none. In these, a name such as
  // "own::stock" is of a private fact, and any other of an observable property.
  const Literal& get(std::string_view fact) const;
  bool has(std::string_view fact) const;
  void add(std::string_view fact, List values = {});
  // Each of these removes all with that name.
  void set(std::string_view fact, List values);
  void remove(std::string_view fact);

  // To every observer, or to one.
  void signal(Literal event);
  void signal(const std::string& observer, Literal event);
  // After either of these, no change to the facts counts. With the first the caller fails, as it
  // does after an exception. With the second it waits, and the operation is called again once the
  // facts have changed.
  void refuse(std::string message, std::optional<Value> why = std::nullopt);
  void wait() { waits = true; }

  std::string name;
  List arguments{};
  std::string artifact{};        // Its id, as in "/main/shop/till".
  std::string agent{};           // The caller.
  std::vector<Literal> facts{};  // Oldest first.

  std::vector<Literal> signals{};
  std::optional<std::string> refusal{};
  std::optional<Value> reason{};
  bool waits = false;
  // The caller goes on this much later, on the world's clock. The changes are seen at once.
  std::chrono::microseconds takes{};
};

// The operations by name. "init" gets the arguments that an artifact is made with, and "dispose" is
// called at its end. They are called as internal actions are, within a step.
using ArtifactClass = std::map<std::string, std::function<void(Operation&)>>;

// Makes this program a class that `tenet.toml` can name: speaks the protocol of docs/artifacts.md
// on the standard streams until the world ends. What the program prints goes to standard error
// meanwhile. Returns the exit status.
int serve_artifact(const ArtifactClass& operations);

}  // namespace tenet
