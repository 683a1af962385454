// Keeps a world in a store, alone or as a node of a cluster.
#pragma once

#include <atomic>

#include "runtime/notes.hpp"
#include "tenet/world.hpp"

namespace tenet {

namespace durable {
class Archive;
}

// Whatever touches the store, even through the system, throws `Error`.
class Custody {
 public:
  using Report = std::function<void(const Diagnostic&)>;
  using Revision = std::function<std::string(const std::string&)>;

  Custody() = default;
  Custody(const Custody&) = delete;
  Custody& operator=(const Custody&) = delete;
  virtual ~Custody() = default;

  // Before each batch of rounds. True once, if the last three processes all died as they began.
  virtual bool prepare() = 0;
  // Right before a batch. False if there must be a commit first.
  virtual bool admits_rounds() { return true; }
  // Whether a world that has nobody waiting for a commit should have one all the same.
  virtual bool is_due() const = 0;
  // False if another node has taken over: all since the last commit is then void, and the agents
  // have gone. `is_awaited`: something will leave the process on the strength of it.
  virtual bool commit(bool is_awaited) = 0;
  virtual durable::Archive* archive() const = 0;
  // After a load has failed half way: nothing more is written.
  virtual void spoil() = 0;
  // Lets go of the store. Agents that are not in memory can no longer be reached.
  virtual void close() = 0;

  // These three are null, nothing and false if the world's own notes serve.
  virtual Notes* notes_of(std::string_view /*agent*/) { return nullptr; }
  virtual std::optional<std::string> common_note(const std::string& /*name*/) { return {}; }
  virtual bool revise_common_note(const std::string& /*name*/, const Revision& /*revise*/) {
    return false;
  }
};

[[noreturn]] void throw_store_error(std::string message, std::string help = {});
Diagnostic store_warning(std::string message, std::string help = {});

// Tries until the store works. The world stands still meanwhile, so no effect leaves and no input
// is taken. Throws `Error` if trying again cannot help, or once `is_interrupted` is set.
void wait_out(const std::string& store, const Custody::Report& report,
              const std::atomic<bool>& is_interrupted, const std::function<void()>& attempt);

// Commits are grouped: a world that only computes or prints spends about a tenth of its time on
// them.
class CommitPace {
 public:
  using Moment = std::chrono::steady_clock::time_point;

  bool is_due() const { return std::chrono::steady_clock::now() >= next_; }
  void note_commit(Moment began);

 private:
  Moment next_;
};

}  // namespace tenet
