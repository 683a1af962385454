// Keeps a world in a store that it has to itself.
#pragma once

#include "runtime/custody.hpp"
#include "world/agent_system.hpp"

namespace tenet {

namespace durable {
class WorldImage;
struct Change;
}  // namespace durable
namespace store {
class Store;
}

class SoleCustody final : public Custody {
 public:
  // Opens the store, and gives the system and the notes what it has. A wait for the store ends once
  // `is_interrupted` is set.
  SoleCustody(const StateOptions& options, AgentSystem& system, Notes& notes, const Report& report,
              const std::atomic<bool>& is_interrupted);
  ~SoleCustody() override;

  bool prepare() override;
  void record(const Transition& transition);
  bool is_due() const override { return pace_.is_due(); }
  bool commit(bool is_awaited) override;
  durable::Archive* archive() const override;
  void spoil() override { is_spoilt_ = true; }
  void close() override;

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
  CommitPace pace_;
  std::uint64_t last_entry_ = 0;
  std::uint64_t entries_kept_from_ = 0;
  int commits_until_sound_ = 2;  // The first round of effects leaves between them.
  bool has_begun_ = false;
  bool is_spoilt_ = false;
};

}  // namespace tenet
