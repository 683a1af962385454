// Mail between partitions, handled once and in order whatever the network loses or repeats.
//
// What one partition sends another in a commit goes in parcels, which have the next numbers of
// their link. Each is committed with its senders, and stays in the outbox until the receiver has
// committed that number together with the mailboxes that it filled.
#pragma once

#include <atomic>

#include "cluster/packing.hpp"
#include "cluster/tenure.hpp"

namespace tenet::cluster {

class Post {
 public:
  // The letters of a parcel, a line each, that are next for a partition here.
  using Deliver = std::function<void(Tenure&, std::string_view)>;
  // Has the node hear the log up to that version.
  using CatchUp = std::function<void(std::int64_t)>;

  Post(Databases& databases, Fabric& fabric, Tenures& tenures, Deliver deliver, CatchUp catch_up);

  // Whether a letter can go straight into a mailbox: one commit covers both partitions, and it
  // would overtake nothing.
  bool is_direct(const Tenure& from, Partition to) const;
  void draft(Tenure& from, Partition to, Letter& letter);
  bool has_drafts() const { return has_drafts_; }

  // Before a commit, and after it. `version` is of the log: receivers hear that much first.
  void seal();
  void dispatch(std::int64_t version);
  void receive(std::string_view batch);
  // Forgets what has arrived, and has `dispatch` send again what seems not to have.
  void follow_up();

  void take_up(Tenure& tenure);
  void drop(Partition partition);

  // How many messages are on their way to the agent's partition, or known to wait for the agent. A
  // long one counts as several.
  std::int64_t load_on(Partition partition, std::string_view agent) const;
  std::int64_t mean_load() const;
  std::uint64_t backlog() const;

 private:
  struct Parcel {
    // Takes the first off the text.
    static Parcel read(std::string_view& text);
    std::string text(bool has_body) const;

    Partition from = 0;
    Partition to = 0;
    std::int64_t number = 0;
    std::int64_t serial = 0;  // Of its row in the outbox.
    std::int64_t letters = 0;
    std::string body{};  // Empty if it is too long to be sent, and has to be read from that row.
  };

  // All that is on its way to one partition.
  struct Route {
    std::int64_t load() const;

    std::deque<Parcel> parcels;
    std::size_t unsent = 0;  // The last so many.
    std::int64_t letters = 0;
    std::size_t bytes = 0;  // Of its parcels.
    std::int64_t fence = 0;
    std::pair<Partition, std::int64_t> oldest;  // The sender and number of the first, last time.
    Steady::time_point repeat_at;
    Steady::duration patience{};
    std::map<durable::Digest, std::int64_t> crowded;
    // Batches that the fabric has not got rid of.
    std::shared_ptr<std::atomic<int>> waiting = std::make_shared<std::atomic<int>>();
  };

  Tenure* receiver(Partition partition) const;
  std::size_t room() const;
  void seal(Tenure& tenure);
  void enqueue(Parcel parcel);
  void publish(Partition to, Route& route, std::size_t first, std::int64_t version);
  void accept(Parcel parcel);
  void fetch_body(Parcel& parcel);
  void confirm(Route& route, const Values& row);
  static void remove_if(Route& route, const std::function<bool(const Parcel&)>& is_gone);

  Databases& databases_;
  Fabric& fabric_;
  Tenures& tenures_;
  Deliver deliver_;
  CatchUp catch_up_;
  std::vector<Route> routes_;
  // For each row of the outbox, how many of its parcels are still on their way.
  std::map<std::pair<Partition, std::int64_t>, int> rows_;
  bool has_drafts_ = false;
};

}  // namespace tenet::cluster
