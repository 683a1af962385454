// Looks through history for the next place to stop, a little at a time.
#pragma once

#include "replay/lookout.hpp"

namespace tenet::replay {

// Where to stop. Each function gives the index of the first breakpoint that matches.
class Stops {
 public:
  // Throws `Error` for a pattern that is no literal.
  explicit Stops(std::vector<Breakpoint> breakpoints = {});
  // At every line that the agent runs, or that any does.
  static Stops at_every_line(const std::string& agent);

  const std::vector<Breakpoint>& breakpoints() const { return breakpoints_; }
  bool needs_trace() const;
  std::optional<std::size_t> at(const Line& line) const;
  std::optional<std::size_t> at(const Traced& traced) const;

 private:
  std::vector<Breakpoint> breakpoints_;
  std::vector<Term> patterns_;
  bool takes_any_line_ = false;
};

class Search {
 public:
  struct Hit {
    Step step;
    std::size_t breakpoint;
  };

  // Forwards from the present, all that is still to happen counts.
  Search(History& history, Stops stops, Direction way, Step from, bool is_from_present);
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() = default;

  // Works for a few milliseconds. False once it has a hit, or has come to the end of history; going
  // forwards it can then go on when there is more. Throws `Departure`.
  bool advance();

  const Direction direction;
  std::optional<Hit> hit;

 private:
  void begin(History::Snapshots::const_iterator snapshot);
  void note(Step step, std::optional<std::size_t> breakpoint);
  bool go_forwards();
  bool go_backwards();
  void play();

  History& history_;
  Stops stops_;
  Step least_ = 0;
  Step beyond_ = ~Step{0};
  std::optional<Rerun> rerun_;
  Lookout lookout_;
  bool is_skipping_ = false;
  // Going backwards, it runs one stretch after another forwards.
  Offset stretch_start_ = 0;
  Offset stretch_end_ = ~Offset{0};
};

}  // namespace tenet::replay
