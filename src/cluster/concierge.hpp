// Finds the agents of the partitions that are here. One is read from the store when something needs
// it, and gives its seat up when it has long been idle, so those that only lie there cost nothing.
#pragma once

#include <unordered_set>

#include "cluster/post.hpp"
#include "cluster/register.hpp"
#include "cluster/residents.hpp"

namespace tenet {
class Runtime;
}

namespace tenet::cluster {

class Concierge final : public Abroad {
 public:
  // What agents have sent in a round.
  struct Posting {
    Term sender;
    Letter letter;
  };

  // `on_edition` sees the id of each program as it is loaded.
  Concierge(Runtime& runtime, Databases& databases, Tenures& tenures, Register& names, Tape tape,
            std::function<void(std::int64_t)> on_edition);

  Partition home_of(const Term& name) const;
  // Null unless the agent's partition is here.
  Tenure* tenure_of(const Term& name) const;
  bool is_artifact(const Term& name) const;

  // concierge.cpp
  void enlist(const AgentEntry& entry, std::shared_ptr<const Blueprint> blueprint) override;
  AgentId summon(const Term& name) override;
  // The same for many, with fewer reads.
  void summon_all(std::span<const Term> names);
  // The partitions here that have timers due by then.
  std::set<Partition> with_alarms(Time until);
  // Summons the agents whose timers are due by then, or that were busy. False if there are more.
  bool wake(Tenure& tenure, Time until);
  // Has each agent that the project lists there wait to be started.
  void queue_listed(Tenure& tenure);
  // Summons some of those that are new to the project or edited.
  void start_some(Tenure& tenure);
  void evict_all_of(Partition partition);
  // After a commit.
  void evict_idle(Time since);
  // When all have been evicted, and what they did since the last commit is void.
  void forget_uncommitted();

  Term names_here(bool artifacts) override;
  void post(const Term& sender, const Term& receiver, Message&& message) override;
  void petition(const Term& petitioner, Petition petition) override;
  bool exists(const Term& name) override;
  Term all_names() override;
  Term providers(const std::string& service) override;
  Term spare_name(const Term& asker, const Term& stem) override;

  // arrivals.cpp
  // False if nobody of that name is here, as far as the log has been heard.
  bool deliver(Tenure& tenure, Letter& letter);
  // For a letter that `deliver` has refused although the whole log has been heard.
  void give_up_on(Tenure& tenure, Letter& letter);
  void deliver_parked(Tenure& tenure);
  // Before the changes to these keys are heard.
  void summon_watchers(std::span<const Term> keys);
  // Tells the partitions that have not heard of that version.
  void hear(const Item& item, std::int64_t version);
  // Brings what each partition says of its crowded agents up to date.
  void note_crowded();

  void take_changes(durable::Changes& changes);
  Residents& residents() { return residents_; }
  const Residents& residents() const { return residents_; }

  std::vector<Posting> postings;
  std::vector<std::pair<Partition, Item>> petitions;

 private:
  // concierge.cpp
  Rows read(const Table& table, const Values& prefix);
  Rows read_common(const Table& table, const Values& prefix);
  void read_ahead(Database& database, std::span<const std::string> names);
  Term list_of_names(const std::function<bool(const Term&)>& is_wanted, bool artifacts);
  void require(const Problems& problems) const;

  // arrivals.cpp
  void deliver_to_seat(Letter&& letter);
  static void park(Tenure& tenure, std::string line);
  void hear_change(Item item, std::int64_t version);
  void hear_birth(Tenure& tenure, Item item);
  void hear_death(const Item& item);

  Runtime& runtime_;
  AgentSystem& system_;
  Databases& databases_;
  Tenures& tenures_;
  Register& register_;
  Tape tape_;
  Residents residents_;

  // For the agents being summoned, their rows of each table.
  std::unordered_map<std::string, std::map<const Table*, Rows>> read_ahead_;
  // They have ended since the last commit, so the store still has them.
  std::unordered_set<std::string> departed_;
  // Their births are parked, since this node cannot load their source.
  std::unordered_set<std::string> unborn_;
  std::set<Term, TermLess> crowded_;
  std::set<std::string> listening_;  // The entries that have plans for shared changes.
  Time woken_until_ = 0;             // The latest of any partition.
  Steady::time_point next_clearing_;
  bool is_hearing_death_ = false;
  bool is_writing_ = false;
};

}  // namespace tenet::cluster
