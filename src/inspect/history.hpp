// The entries of the trace around the step that is shown. The time machine makes them by running
// that stretch again, so they are kept for as long as the position stays near.
#pragma once

#include <deque>
#include <ranges>

#include "inspect/listing.hpp"
#include "replay/time_machine.hpp"
#include "serve/event_log.hpp"
#include "serve/explanation.hpp"

namespace tenet::inspect {

// As `History::list`, from the server's events, which have no steps.
Value list_latest(const serve::Events& events, const serve::Request& request);

class History {
 public:
  using Entries = std::deque<std::shared_ptr<const replay::Entry>>;

  // `live` is the world at the present.
  History(replay::TimeMachine& machine, const AgentSystem& live) : machine_(machine), live_(live) {}

  // Up to the position.
  std::ranges::subrange<Entries::const_iterator> past();
  // Those nearest to the position, on both sides, that the request asks for.
  Value list(const serve::Request& request);
  // As the server's answer, and each entry in it has its `step`.
  serve::Result explain(serve::Api& api, const serve::Inquiry& inquiry);

 private:
  // The steps and the live entries so far. An input makes entries without a step.
  using Moment = std::pair<replay::Step, std::uint64_t>;

  Moment present() const;
  // With `needs_causes` they come from one pass, which is the scope of their numbers.
  void cover_position(bool needs_causes);
  void append(replay::Step from, replay::Step to);
  Entries::const_iterator end_of_past() const;

  replay::TimeMachine& machine_;
  const AgentSystem& live_;
  Entries entries_;
  // It has every entry of the steps from the first to the second,
  replay::Step from_ = 0;
  replay::Step to_ = 0;
  // which is enough for the positions between these.
  replay::Step serves_from_ = 0;
  replay::Step serves_to_ = 0;
  std::optional<Moment> present_;  // If it reached as far.
  std::size_t passes_ = 0;
};

}  // namespace tenet::inspect
