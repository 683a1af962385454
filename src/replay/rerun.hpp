// A stretch of history run again, on a copy of the world. Nothing that it does leaves it.
#pragma once

#include "replay/history.hpp"
#include "replay/player.hpp"

namespace tenet::replay {

// Its functions throw `Departure`.
class Rerun final : private Keeper {
 public:
  Rerun(History& history, History::Snapshots::const_iterator from);
  // From the sources, with everything traced. History must have its origin.
  explicit Rerun(History& history);
  Rerun(const Rerun&) = delete;
  Rerun& operator=(const Rerun&) = delete;
  ~Rerun() = default;

  AgentSystem& system() const { return *system_; }
  Step steps() const { return system_->steps_taken(); }
  Offset offset() const { return offset_; }
  bool is_at_end() const { return offset_ == history_.end(); }

  // Plays the next event, and leaves its effects in the outbox.
  void play();
  // The same unless it is the batch that has this step, or there is none. It drops the effects, and
  // leaves snapshots for the next jump.
  bool skip_towards(Step step);

  bool is_survey = false;  // Its purpose is to leave snapshots all along its way.

 private:
  void build();
  std::pair<Event, Offset> peek() const;

  // In place of the store.
  void take_design(const Design& /*design*/, Agent& /*prototype*/,
                   Problems& /*problems*/) override {}
  bool resume(const Term& /*name*/, const Agent& /*prototype*/) override { return false; }
  void resume_the_rest(Problems& /*problems*/) override {}
  bool reserves(const Term& name) const override { return history_.live().keeper->reserves(name); }
  void fetch(AgentId id) override;
  void note_active(std::span<const AgentId> ids) override;
  void note_end(AgentId /*id*/) override {}
  std::size_t fetch_waiting(std::size_t /*agents*/) override { return 0; }
  std::shared_ptr<const Catalog> catalog_of(AgentId id) const override;

  History& history_;
  Offset offset_ = 0;
  Offset absent_since_ = 0;
  std::unique_ptr<AgentSystem> system_;
  std::optional<Player> player_;
  std::clock_t snapshot_time_ = 0;
  Step next_look_ = 0;
};

}  // namespace tenet::replay
