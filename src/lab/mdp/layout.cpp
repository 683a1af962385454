#include "lab/mdp/layout.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "lab/dice.hpp"

namespace tenet::lab::mdp {
namespace {

using Distances = std::vector<std::vector<double>>;

constexpr int stress_rounds = 120;
constexpr int spacing_rounds = 40;
constexpr double least_gap = 0.75;
// How many pairs of nodes all attempts may consider, in a round each.
constexpr std::size_t budget = 60'000;

double length_of(Spot offset) { return std::max(std::sqrt(std::norm(offset)), 1e-9); }

Distances distances_along(std::size_t nodes, const std::vector<Link>& links) {
  const auto unreached = static_cast<double>(nodes);
  Distances apart(nodes, std::vector<double>(nodes, unreached));
  for (const auto& [from, to] : links) apart[from][to] = apart[to][from] = 1;
  for (std::size_t via = 0; via < nodes; ++via)
    for (std::vector<double>& row : apart)
      for (std::size_t to = 0; to < nodes; ++to)
        row[to] = std::min(row[to], row[via] + apart[via][to]);
  // Separate parts of the graph lie side by side.
  double widest = 1;
  for (const std::vector<double>& row : apart)
    for (const double distance : row)
      if (distance < unreached) widest = std::max(widest, distance);
  for (std::vector<double>& row : apart) std::ranges::replace(row, unreached, widest);
  return apart;
}

// Stress majorisation: each node moves to where the others, weighted by nearness, would have it.
void relax(std::vector<Spot>& spots, const Distances& apart) {
  for (std::size_t i = 0; i < spots.size(); ++i) {
    Spot sum;
    double weights = 0;
    for (std::size_t j = 0; j < spots.size(); ++j) {
      if (j == i) continue;
      const double weight = 1 / (apart[i][j] * apart[i][j]);
      const Spot offset = spots[i] - spots[j];
      sum += weight * (spots[j] + offset * (apart[i][j] / length_of(offset)));
      weights += weight;
    }
    if (weights > 0) spots[i] = sum / weights;
  }
}

void make_room(std::vector<Spot>& spots) {
  for (std::size_t i = 0; i < spots.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Spot offset = spots[i] - spots[j];
      const Spot push = offset * (std::max(least_gap / length_of(offset) - 1, 0.0) / 2);
      spots[i] += push;
      spots[j] -= push;
    }
  }
}

// Links that cross, and worse, links that run through a node.
double clutter_of(const std::vector<Spot>& spots, const std::vector<Link>& links) {
  double clutter = 0;
  for (const auto& [from, to] : links) {
    const double length = length_of(spots[to] - spots[from]);
    // Turns the link into the stretch from 0 to `length` of the real axis.
    const Spot turn = std::conj(spots[to] - spots[from]) / length;
    const auto seen = [&, origin = from](std::size_t node) {
      return (spots[node] - spots[origin]) * turn;
    };
    for (std::size_t node = 0; node < spots.size(); ++node)
      if (const Spot spot = seen(node); spot.real() > 0.1 && spot.real() < length - 0.1)
        clutter += 10 * std::max(0.4 - std::abs(spot.imag()), 0.0);
    for (const Link& other : links) {
      const Spot a = seen(other.from);
      const Spot b = seen(other.to);
      if (a.imag() * b.imag() > -1e-6) continue;
      const double meets = a.real() + (b - a).real() * a.imag() / (a - b).imag();
      if (meets > 0 && meets < length) clutter += 0.5;
    }
  }
  return clutter;
}

void lay_flat(std::vector<Spot>& spots) {
  const Spot centre = std::reduce(spots.begin(), spots.end()) / static_cast<double>(spots.size());
  // Squaring doubles angles, so opposite ends of the long axis add up.
  Spot axis;
  for (const Spot spot : spots) axis += (spot - centre) * (spot - centre);
  for (Spot& spot : spots) spot = (spot - centre) * std::polar(1.0, -std::arg(axis) / 2);
}

}  // namespace

std::vector<Spot> lay_out(std::size_t nodes, const std::vector<Link>& links) {
  const Distances apart = distances_along(nodes, links);
  const std::size_t attempts = std::clamp<std::size_t>(budget / (nodes * nodes), 1, 40);
  Dice dice;
  std::vector<Spot> best;
  double least_clutter = std::numeric_limits<double>::infinity();
  for (std::size_t attempt = 0; attempt < attempts; ++attempt) {
    std::vector<Spot> spots(nodes);
    for (Spot& spot : spots) spot = {dice.fraction(), dice.fraction()};
    for (int round = 0; round < stress_rounds; ++round) relax(spots, apart);
    for (int round = 0; round < spacing_rounds; ++round) make_room(spots);
    if (const double clutter = clutter_of(spots, links); clutter < least_clutter) {
      least_clutter = clutter;
      best = std::move(spots);
    }
  }
  lay_flat(best);
  return best;
}

}  // namespace tenet::lab::mdp
