#include "mind/reconsider/lifetimes.hpp"

#include <algorithm>

namespace tenet::reconsider {

void Lifetimes::add(double age, bool has_vanished) {
  Sample* const first = samples.data();
  if (size == capacity) {
    Sample* oldest = std::ranges::find(first, first + size, added - capacity, &Sample::serial);
    std::copy(oldest + 1, first + size--, oldest);
  }
  std::uint32_t place = size++;
  for (; place > 0 && samples[place - 1].age > age; --place) samples[place] = samples[place - 1];
  samples[place] = {age, 1, added++, has_vanished};

  // Half an option is taken to outlive them all, so that no age counts as impossible.
  double share = 1;
  for (std::uint32_t i = 0; i < size; ++i) {
    if (samples[i].has_vanished) share *= 1 - 1.0 / (size - i + 0.5);
    samples[i].survival = share;
  }
}

double Lifetimes::survival(double age) const {
  const Sample* first = samples.data();
  const Sample* later = std::ranges::upper_bound(first, first + size, age, {}, &Sample::age);
  return later == first ? 1 : later[-1].survival;
}

double Lifetimes::chance(double age, double more) const {
  return survival(age + more) / survival(age);
}

}  // namespace tenet::reconsider
