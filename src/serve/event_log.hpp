// The latest entries of the trace, once they are committed. Each reader has only a position in
// them, so a slow one costs no memory and holds nobody up: it misses entries, and is told so.
#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "serve/http.hpp"
#include "tenet/world.hpp"

namespace tenet::serve {

class Event {
 public:
  explicit Event(Transition transition);
  // From a store.
  Event(std::uint64_t number, std::string owner, std::string json);

  // As a line of a trace file. It is written when first asked for, on any thread.
  const std::string& line() const;

  // None if it came from a store.
  const std::optional<Transition>& transition() const { return transition_; }

  std::uint64_t seq;
  std::string agent;
  std::size_t bytes;

 private:
  std::optional<Transition> transition_;
  mutable std::once_flag is_written_;
  mutable std::string line_;
};

using Events = std::vector<std::shared_ptr<const Event>>;

class EventLog {
 public:
  struct Id {
    std::string run;  // Empty if it names none.
    std::uint64_t seq = 0;
  };
  struct Position {
    std::uint64_t seq = 0;
    std::optional<std::string> agent{};
    bool is_of_other_run = false;
  };
  struct Slice {
    std::optional<std::uint64_t> gap;  // The entries up to this one have been missed.
    Events events;
  };

  // Null unless the request resumes.
  static const std::string* resumed_id(const Request& request);
  // Throws `Refusal`.
  static Id read_id(const std::string& text);

  // Before it has readers. `last_lost` is the latest entry that it will never have.
  void begin(const std::string& run, std::uint64_t last_lost);
  // These two on the world's thread. True for the first since the last were published,
  bool stage(std::shared_ptr<const Event> event);
  // and if there were any.
  bool publish();
  void drop_staged() { staged_.clear(); }
  // Those of an agent, and of the clock.
  Events of_agent(std::string_view agent) const;
  bool is_whole() const;
  const std::string& run() const { return run_; }
  std::uint64_t last() const;
  // As much as is fit for one write, past which it moves the position.
  Slice read(Position& position) const;
  // Answers `GET /events`.
  Response open_stream(const Request& request) const;

 private:
  Position position_of(const Request& request) const;
  std::string read_text(Position& position) const;

  std::string run_;
  Events staged_;
  mutable std::mutex mutex_;
  std::deque<std::shared_ptr<const Event>> events_;
  std::size_t bytes_ = 0;
  std::uint64_t last_lost_ = 0;
  std::uint64_t last_ = 0;
};

}  // namespace tenet::serve
