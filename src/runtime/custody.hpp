// Keeps a world in its store: decides when to commit, and waits out a store that is unavailable.
#pragma once

#include <atomic>

#include "runtime/notes.hpp"
#include "tenet/world.hpp"
#include "world/agent_system.hpp"

namespace tenet {

namespace durable {
class Archive;
class WorldImage;
struct Change;
}  // namespace durable
namespace store {
class Store;
}

// Whatever touches the store, even through the system, throws `Error`.
class Custody {
 public:
  using Report = std::function<void(const Diagnostic&)>;

  // Opens the store, and gives the system and the notes what it has. A wait for the store ends once
  // `is_interrupted` is set.
  Custody(const StateOptions& options, AgentSystem& system, Notes& notes, const Report& report,
          const std::atomic<bool>& is_interrupted);
  Custody(const Custody&) = delete;
  Custody& operator=(const Custody&) = delete;
  ~Custody();

  // Before each batch of rounds. True once, if the last three processes all died as they began.
  bool prepare();
  void record(const Transition& transition);
  // Whether a world that has nobody waiting for a commit should have one all the same.
  bool is_due() const { return std::chrono::steady_clock::now() >= next_commit_; }
  void commit();
  durable::Archive* archive() const;
  // After a load has failed half way: nothing more is written.
  void spoil() { is_spoilt_ = true; }
  // Lets go of the store. Agents that are not in memory can no longer be reached.
  void close();

 private:
  void patiently(const std::function<void()>& attempt);
  void write();
  void write_notes();
  void forget_old_entries();

  StateOptions options_;
  AgentSystem& system_;
  Notes& notes_;
  const Report& report_;
  const std::atomic<bool>& is_interrupted_;
  std::unique_ptr<store::Store> store_;
  std::unique_ptr<durable::WorldImage> image_;
  std::vector<durable::Change> changes_;
  std::chrono::steady_clock::time_point next_commit_;
  std::uint64_t last_entry_ = 0;
  std::uint64_t entries_kept_from_ = 0;
  int commits_until_sound_ = 2;  // The first round of effects leaves between them.
  bool has_begun_ = false;
  bool is_spoilt_ = false;
};

}  // namespace tenet
