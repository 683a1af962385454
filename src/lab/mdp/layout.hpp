#pragma once

#include <complex>
#include <vector>

namespace tenet::lab::mdp {

using Spot = std::complex<double>;

struct Link {
  std::size_t from;
  std::size_t to;
};

// Places the nodes of a graph so that linked ones are about 1 apart and few links cross. The result
// is wider than it is tall, and the same every time.
std::vector<Spot> lay_out(std::size_t nodes, const std::vector<Link>& links);

}  // namespace tenet::lab::mdp
