#include "lab/estimate.hpp"

#include <cmath>
#include <iterator>

namespace tenet::lab {
namespace {

// The 97.5th percentile of Student's t. Past the table, Fisher's expansion is right to 0.0001.
double critical_t(std::uint64_t degrees) {
  constexpr double table[] = {12.7062, 4.3027, 3.1824, 2.7764, 2.5706,
                              2.4469,  2.3646, 2.3060, 2.2622, 2.2281};
  if (degrees <= std::size(table)) return table[degrees - 1];
  const double inverse = 1 / static_cast<double>(degrees);
  return 1.959964 + inverse * (2.372272 + inverse * (2.822499 + inverse * 2.555850));
}

}  // namespace

void Estimate::add(double sample) {
  Estimate one;
  one.count_ = 1;
  one.mean_ = sample;
  merge(one);
}

void Estimate::merge(const Estimate& other) {
  if (other.count_ == 0) return;
  const double share = static_cast<double>(other.count_) / (count_ + other.count_);
  const double gap = other.mean_ - mean_;
  squares_ += other.squares_ + gap * gap * count_ * share;
  mean_ += gap * share;
  count_ += other.count_;
}

double Estimate::standard_error() const {
  return count_ < 2 ? 0 : std::sqrt(squares_ / (count_ - 1) / count_);
}

double Estimate::margin() const {
  return count_ < 2 ? 0 : critical_t(count_ - 1) * standard_error();
}

}  // namespace tenet::lab
