// What an `Environment` is attached to: a world in this process, or one at the other end of a pipe.
#pragma once

#include <span>

#include "tenet/environment.hpp"
#include "term/term.hpp"

namespace tenet {

class Surroundings {
 public:
  enum class Edit : std::uint8_t { Add, Remove, Set, ClearAll };

  Surroundings() = default;
  Surroundings(const Surroundings&) = delete;
  Surroundings& operator=(const Surroundings&) = delete;
  virtual ~Surroundings() = default;

  // Passes on what the environment has asked for so far. Throws `Error` if it is attached already.
  static void attach(Environment& environment, std::shared_ptr<Surroundings> surroundings);

  // An empty `agent` stands for the shared percepts.
  virtual void edit(Edit kind, std::string_view agent, std::span<const Literal> literals) = 0;
  virtual void finish(const Action& action, const ActionOutcome& outcome) = 0;
  virtual void hold(const Action& action) = 0;
  virtual void after(std::chrono::microseconds delay, std::function<void()> task) = 0;
  virtual void keep_alive(bool is_kept) = 0;
  virtual std::vector<std::string> agents() const = 0;
  virtual std::chrono::microseconds elapsed() const = 0;

 protected:
  // Throws `Error` if it cannot be used so.
  static Term checked_percept(const Literal& literal, Edit kind);
};

}  // namespace tenet
