// The numbers that an experiment depends on, and how a user gives values for them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tenet::lab {

inline constexpr std::size_t max_points = 10'000;

struct Parameter {
  enum class Kind : bool { Whole, Real };

  std::string_view name;  // The CSV column, such as `planning_time`. The flag has dashes instead.
  std::string_view help;
  double least = 0;
  double most = 0;
  double usual = 0;  // The default. Outside the range, it stands for "not given".
  Kind kind = Kind::Whole;

  bool allows(double value) const;
  // "a whole number from 1 to 100".
  std::string range() const;
  // Refuses anything but one number in range.
  double parse_one(std::string_view text) const;
  // A list of numbers and ranges: `1,2,5`, `1..8`, `0..1:0.25` or, by a factor, `1..64:x2`.
  std::vector<double> parse(std::string_view text) const;
};

// `--planning-time` for `planning_time`.
std::string flag_of(std::string_view name);

std::vector<std::string_view> split_list(std::string_view text);

// A value for every parameter of an experiment.
class Point {
 public:
  explicit Point(std::span<const Parameter> parameters);

  double operator[](std::string_view name) const { return values_[index_of(name)]; }
  int whole(std::string_view name) const { return static_cast<int>((*this)[name]); }
  // False for a parameter that has no default and was left out.
  bool has(std::string_view name) const;
  void set(std::string_view name, double value) { values_[index_of(name)] = value; }
  bool operator==(const Point& other) const { return values_ == other.values_; }

 private:
  std::size_t index_of(std::string_view name) const;

  std::span<const Parameter> parameters_;
  std::vector<double> values_;
};

}  // namespace tenet::lab
