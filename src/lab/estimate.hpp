#pragma once

#include <cstdint>

namespace tenet::lab {

// The mean of some samples, and how far it can be trusted.
class Estimate {
 public:
  void add(double sample);
  void merge(const Estimate& other);

  std::uint64_t count() const { return count_; }
  double mean() const { return mean_; }
  // Zero for fewer than two samples, like the margin.
  double standard_error() const;
  // Half the width of the 95% interval, by Student's t.
  double margin() const;

 private:
  std::uint64_t count_ = 0;
  double mean_ = 0;
  double squares_ = 0;  // Of the distances from the mean.
};

}  // namespace tenet::lab
