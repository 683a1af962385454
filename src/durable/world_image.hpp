// A world as rows: what has changed since the last commit, and the way back.
//
// It does no I/O itself. Agents come back one at a time, when something first needs them, and those
// that are idle can leave memory again.
#pragma once

#include <deque>

#include "durable/shared_rows.hpp"
#include "world/agent_system.hpp"

namespace tenet::durable {

class WorldImage final : public Keeper {
 public:
  // Becomes the keeper of a system that has no agents yet, and gives it what the rows have of the
  // world as a whole. `tables` are as for `SharedRows`. `refuse` is told of any damage, and throws.
  using Refuse = std::function<void(const std::string&)>;
  WorldImage(AgentSystem& system, ReadRows read, Refuse refuse, std::vector<Table> tables);
  // For a node of a cluster, which starts with no agents and keeps what the world has elsewhere.
  struct Lodging {
    std::function<void(const Edition&, Problems&)> on_edition;
    // What to store in place of an agent's seat.
    std::function<std::int64_t(const Term&)> home_of;
    // Whether an idle agent whose timer is due then may give up its seat.
    std::function<bool(const Term&, Time)> may_leave;
  };
  WorldImage(AgentSystem& system, ReadRows read, Refuse refuse, Lodging lodging);
  WorldImage(const WorldImage&) = delete;
  WorldImage& operator=(const WorldImage&) = delete;
  ~WorldImage() = default;

  // world_resuming.cpp
  // When everything is loaded, before the first round: settles the actions whose results were lost.
  // `is_imported`: the world may have gone on elsewhere since it was written.
  void recover(bool is_imported);
  // Wakes some of the agents whose timers fell due while the process was down.
  void wake_overdue();

  // world_image.cpp
  // Between rounds. They must be committed before anything is unloaded.
  void take_changes(Changes& changes);
  // Takes the agents that have had nothing to do since then out of memory.
  void unload_idle(Time since);
  std::size_t agents_in_memory() const;
  // After `recover`, for a replay: no changes will be taken, so none need be noted.
  void stop_writing();

  // world_lodging.cpp
  // Seats the agent that has this row, and lets it go on. `listed` is its program if the project
  // lists it. `no_agent` if it has no program here, or there is an error.
  AgentId lodge(const Term& name, const Values& row, std::shared_ptr<Edition> listed,
                Problems& problems);
  // For a new agent, which has a seat already.
  void note_listed(AgentId id) { slot_of(id).is_listed = true; }
  // Frees the seat, and leaves the rows as they are.
  void evict(AgentId id);
  // What has become of a stored program. Null if the project no longer lists it.
  std::shared_ptr<Edition> edition_now(std::int64_t program, Problems& problems);
  // The file that this run has read from there, if any.
  std::shared_ptr<const SourceFile> file_at(const std::string& url) const {
    const auto found = files_.find(url);
    return found != files_.end() ? found->second : nullptr;
  }
  // Of agents that have all been evicted.
  void forget_changes();
  // Erases an agent that has no seat.
  void erase_rows(const Term& name);

  void take_design(const Design& design, Agent& prototype, Problems& problems) override;
  bool resume(const Term& name, const Agent& prototype) override;
  void resume_the_rest(Problems& problems) override;
  bool reserves(const Term& name) const override {
    return unclaimed_.contains(std::string(name.name()));
  }
  void fetch(AgentId id) override;
  void note_active(std::span<const AgentId> ids) override;
  void note_end(AgentId id) override;
  std::size_t fetch_waiting(std::size_t agents) override;
  std::shared_ptr<const Catalog> catalog_of(AgentId id) const override;

  // Before a functor among the watches: its agent has a plan for it.
  static constexpr const char* listening_mark = "+";

 private:
  // In `due`: it has something to do, or to be asked about, as soon as the world goes on.
  static constexpr Time at_once = 0;
  static constexpr Time unknown_due = -1;

  // What goes with a seat.
  struct Slot {
    std::shared_ptr<Edition> edition;
    std::unique_ptr<AgentImage> image;  // Null while the agent is not in memory, or has no rows.
    Time due = never;                   // As it is stored.
    Time used_at = 0;
    bool is_listed = false;
    bool is_active = false;
    bool is_resting = false;  // Among `resting_`.
    bool knows_seat = true;   // The seat has what the agent's row says of it.
  };

  // A stored agent that has no seat yet.
  struct Unclaimed {
    AgentId seat = no_agent;
    std::int64_t program = 0;
    bool is_listed = false;
    Time due = never;
    std::vector<std::string> watches{};
    std::vector<std::pair<bool, std::string>> services{};  // With whether it provides them.
  };

  struct StoredProgram {
    std::string entry;
    bool is_listed = false;
    Span from;
    Manifest manifest;
  };

  // world_image.cpp
  Slot& slot_of(AgentId id);
  void describe_world(Form& form);
  void describe_seats(Form& form);
  void describe_namespaces(Form& form);
  void describe_seat(Form& form, AgentId id);
  void describe_program(Form& form, StoredProgram& program);
  void write_program(Edition& edition);
  void write_agent(AgentId id);
  void write_attention();
  void write_world(bool has_other_changes);
  void write_services();
  Time due_of(AgentId id) const;
  void let_rest(AgentId id);
  static void stop_marking(Agent& agent);

  // world_resuming.cpp
  void guarded(const std::function<void()>& reading) const;
  void read_world(std::vector<Table> tables);
  void read_roster();
  void seat_created(Problems& problems);
  void apply_edits(Problems& problems);
  StoredProgram& stored_program(std::int64_t id);
  std::shared_ptr<Edition> edition_for(std::int64_t id, Problems& problems);
  void seat(const Term& name, const Unclaimed& stored, std::shared_ptr<Edition> edition);
  void restore_attention(const Term& name, const Unclaimed& stored);
  void restore_watches(const Term& name, const Unclaimed& stored);
  bool apply_edit(AgentId id, std::int64_t program, Problems& problems);
  void revive(AgentId id, bool is_imported);
  void fetch(AgentId id, const Manifest* earlier);
  void report_misfits(Problems& problems);
  void warn_of_absent();

  // world_lodging.cpp
  void restore_lodger_attention(const Term& name, const Edition& edition);

  AgentSystem& system_;
  ReadRows read_;
  Refuse refuse_;
  std::optional<Lodging> lodging_;
  Changes changes_;
  Codebook codebook_{*system_.compiler, read_, changes_};
  Bindery bindery_{read_, codebook_, changes_};
  Dossier dossier_{""};
  std::optional<SharedRows> shared_;

  std::vector<Slot> slots_;
  std::vector<AgentId> active_;
  std::deque<std::pair<Time, AgentId>> resting_;  // In memory, and perhaps idle since then.
  std::deque<std::pair<Time, AgentId>> overdue_;
  std::set<std::int64_t> stored_editions_;
  bool has_population_changed_ = true;
  bool is_writing_ = true;

  boost::unordered_flat_map<std::string, Unclaimed> unclaimed_;
  std::set<Term, TermLess> ended_;  // Agents that the project lists.
  std::map<std::int64_t, StoredProgram> programs_;
  std::map<std::string, std::shared_ptr<Edition>> listed_editions_;
  std::map<std::int64_t, std::shared_ptr<Edition>> editions_now_;
  std::vector<std::pair<AgentId, std::int64_t>> edited_;  // With the program that each had.
  std::vector<AgentId> urgent_;
  std::vector<Term> newly_listed_;
  std::vector<std::shared_ptr<const Declarations>> unchecked_;
  std::map<std::string, std::shared_ptr<const SourceFile>> files_;  // Of this run, by URL.
  std::size_t namespaces_written_ = 0;
  Misfits misfits_;
};

}  // namespace tenet::durable
