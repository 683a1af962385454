// Writes the cluster's log, which puts in one order all changes to what its partitions have in
// common: shared beliefs, births, deaths and the directory. Any node may append to it. It takes its
// turn in the first database, and decides each proposal against what is stored there.
#pragma once

#include "cluster/register.hpp"

namespace tenet::cluster {

struct Proposal {
  Partition partition = 0;
  // Rises within a partition, so that none is appended twice. Zero if twice would do no harm.
  std::int64_t number = 0;
  Items items;
};

void append_to_log(Databases& databases, const Register& names,
                   std::span<const Proposal> proposals);

// What the rows of a shared predicate's facts are filed under.
std::int64_t predicate_id(const Term& functor);

}  // namespace tenet::cluster
