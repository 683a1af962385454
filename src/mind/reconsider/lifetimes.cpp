#include "mind/reconsider/lifetimes.hpp"

#include <algorithm>

namespace tenet::reconsider {

void Lifetimes::add(double age, bool has_vanished) {
  Sample* const first = samples_.data();
  if (size_ == capacity) {
    Sample* oldest = std::ranges::find(first, first + size_, added_ - capacity, &Sample::serial);
    std::copy(oldest + 1, first + size_--, oldest);
  }
  std::uint32_t place = size_++;
  for (; place > 0 && samples_[place - 1].age > age; --place) samples_[place] = samples_[place - 1];
  samples_[place] = {age, 1, added_++, has_vanished};

  // Half an option is taken to outlive them all, so that no age counts as impossible.
  double share = 1;
  for (std::uint32_t i = 0; i < size_; ++i) {
    if (samples_[i].has_vanished) share *= 1 - 1.0 / (size_ - i + 0.5);
    samples_[i].survival = share;
  }
}

double Lifetimes::survival(double age) const {
  const Sample* first = samples_.data();
  const Sample* later = std::ranges::upper_bound(first, first + size_, age, {}, &Sample::age);
  return later == first ? 1 : later[-1].survival;
}

double Lifetimes::chance(double age, double more) const {
  return survival(age + more) / survival(age);
}

}  // namespace tenet::reconsider
