#include "cluster/net/shares.hpp"

#include <algorithm>
#include <map>

namespace tenet::cluster::net {

std::vector<NodeId> share_out(std::vector<NodeId> holders, const std::set<NodeId>& takers,
                              const std::set<NodeId>& keepers) {
  if (takers.empty()) return holders;
  std::map<NodeId, std::size_t> held;
  std::size_t count = 0;
  for (const NodeId& holder : holders) {
    if (keepers.contains(holder)) continue;
    ++held[holder];
    ++count;
  }
  const std::size_t least = count / takers.size();

  // What does not divide evenly stays, if it can, with those who have more already.
  std::vector<NodeId> order(takers.begin(), takers.end());
  std::ranges::stable_partition(order, [&](const NodeId& id) { return held[id] > least; });
  std::map<NodeId, std::size_t> room;
  for (std::size_t i = 0; i < order.size(); ++i)
    room[order[i]] = least + (i < count % takers.size() ? 1 : 0);

  for (NodeId& holder : holders) {
    if (keepers.contains(holder)) continue;
    const auto found = room.find(holder);
    if (found != room.end() && found->second > 0) {
      --found->second;
    } else {
      holder.clear();
    }
  }
  auto taker = room.begin();
  for (NodeId& holder : holders) {
    if (!holder.empty()) continue;
    while (taker->second == 0) ++taker;
    --taker->second;
    holder = taker->first;
  }
  return holders;
}

}  // namespace tenet::cluster::net
