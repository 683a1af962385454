// The past of a world, in a bounded amount of memory: its events, and snapshots to run them from.
//
// At first there is no snapshot, since the world can be built again from its sources. One is taken
// when that costs next to nothing beside the work done since the last, or when old events must go.
#pragma once

#include <ctime>

#include "replay/chronicle.hpp"
#include "replay/scales.hpp"
#include "replay/time_machine.hpp"

namespace tenet::replay {

// Counts the bytes of all events, and the agents that have come back from the store.
using Offset = std::uint64_t;

class History final : private Chronicle::Reader {
 public:
  struct Snapshot {
    std::unique_ptr<AgentSystem> system;  // Null where the run began.
    Outside outside{};
    Step steps = 0;
    // An agent that it lacks is as it came back for the first time since then.
    Offset absent_since = 0;
    Scales::Weight weight{};
  };
  using Snapshots = std::map<Offset, Snapshot>;

  // An agent as it came back from the store.
  struct Return {
    Box<Agent> agent;
    std::uint64_t last_swap = 0;
    std::size_t bytes = 0;
  };

  History(Chronicle& chronicle, const Budget& budget);
  History(const History&) = delete;
  History& operator=(const History&) = delete;
  ~History();

  const Chronicle& chronicle() const { return *chronicle_; }
  AgentSystem& live() const { return chronicle_->system(); }
  // Call it before the rest. From then on snapshots may take more memory.
  void open();
  // Never empty.
  const Snapshots& snapshots() const { return snapshots_; }
  // The latest with no more steps than this, or else the first.
  Snapshots::const_iterator snapshot_for(Step steps) const;
  // Whether the events reach back to the sources.
  bool has_origin() const { return start_ == 0 && !has_gap_ && chronicle_->rows; }
  Offset start() const { return start_; }
  Offset end() const { return start_ + events_.size(); }
  std::string_view events_from(Offset offset) const;
  const Return& return_of(AgentId id, Offset absent_since);

  // Of the live world, as it is now.
  Snapshots::const_iterator take_snapshot();
  void keep(Offset offset, const AgentSystem& system, const Outside& outside, Offset absent_since);
  // The processor time that a jump may spend on running from a snapshot.
  std::clock_t spacing() const;
  // The latest snapshot has cost another its memory.
  bool is_full() const { return is_full_; }
  // When memory is short, the snapshots that are near this step stay longest.
  Step focus = ~Step{0};

 private:
  void take(std::string_view event) override { events_ += event; }
  void begin_batch() override;
  void note_recovery() override { needs_base_ = true; }
  void note_gap() override { needs_base_ = has_gap_ = true; }
  void note_fetch(AgentId id) override;

  bool is_base_wanted() const;
  void begin_anew();
  void consider_snapshot();
  void thin_out();
  std::size_t part_size() const;
  void drop_old_events();
  void drop_before(Snapshots::iterator first);
  void erase(Snapshots::iterator snapshot);
  std::size_t snapshot_budget() const {
    return is_open_ ? budget_.snapshots : budget_.unused_snapshots;
  }

  Chronicle* chronicle_;
  std::weak_ptr<Chronicle> chronicle_if_there_;
  Budget budget_;
  bool is_open_;
  bool needs_base_;  // What has happened so far cannot be run again.
  bool has_gap_ = false;
  bool is_full_ = false;
  std::size_t shared_predicates_ = 0;

  std::string events_;
  Offset start_ = 0;
  Snapshots snapshots_;
  Scales scales_;
  std::map<std::pair<AgentId, Offset>, Return> returns_;
  Offset returns_noted_ = 0;
  std::size_t return_bytes_ = 0;

  std::size_t bytes_at_snapshot_ = 0;  // Of events and returns, at the last one of the live world.
  std::clock_t snapshot_cost_ = 0;
  std::clock_t snapshot_time_ = std::clock();
  std::clock_t next_try_ = 0;
  Step next_look_ = 0;
};

// It has no effects waiting, and nothing that ties it to the outside.
std::unique_ptr<AgentSystem> copy_of(const AgentSystem& system);

}  // namespace tenet::replay
