// Which programs the nodes run, so that in a rolling upgrade agents only move on to the newer one.
#pragma once

#include "cluster/database.hpp"
#include "cluster/residents.hpp"

namespace tenet::cluster {

class Editions {
 public:
  Editions(Databases& databases, Residents& residents)
      : databases_(databases), residents_(residents) {}

  void add(std::int64_t edition);
  // Every second: says that a node still runs them.
  void renew();

  // Loads the programs that the partition's agents have. Nothing if a node that still runs has
  // brought some of them up to a newer one. Otherwise, those that have been edited since.
  std::optional<std::vector<std::int64_t>> edited_in(Partition partition, Problems& problems);
  // True once, when no node runs any longer the newer programs that it has met.
  bool has_outlived_newer();

 private:
  bool is_superseded(std::optional<std::int64_t> own, std::int64_t stored);

  Databases& databases_;
  Residents& residents_;
  std::set<std::int64_t> own_;
  std::map<std::int64_t, std::optional<std::int64_t>> newer_;  // With what this node has for each.
};

}  // namespace tenet::cluster
