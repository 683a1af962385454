#include "lab/parameter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "lab/refusal.hpp"

namespace tenet::lab {
namespace {

std::optional<double> number_in(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
    return std::nullopt;
  return value + 0.0;  // Never minus zero.
}

// Three steps of 0.1 should be 0.3.
double tidied(double value) { return *number_in(fmt::format("{:.12g}", value)); }

void append_range(const Parameter& parameter, std::string_view text, std::vector<double>& values) {
  const std::string flag = flag_of(parameter.name);
  const bool is_whole = parameter.kind == Parameter::Kind::Whole;
  const std::string_view ends = text.substr(0, text.find(':'));
  const std::size_t dots = ends.find("..");
  const double first = parameter.parse_one(ends.substr(0, dots));
  const double last = parameter.parse_one(ends.substr(dots + 2));
  if (first > last) refuse("{}: the range '{}' should start at its lower end", flag, text);
  if (first == last) return values.push_back(first);

  double step = is_whole ? 1 : (last - first) / 10;
  bool multiplies = false;
  if (ends.size() < text.size()) {
    const std::string_view given = text.substr(ends.size() + 1);
    multiplies = given.starts_with('x');
    step = number_in(given.substr(multiplies ? 1 : 0)).value_or(0);
    if (multiplies && (step <= 1 || first <= 0))
      refuse("{}: in '{}', the factor should be above 1 and the start above 0", flag, text);
    if (!multiplies && (step <= 0 || (is_whole && step != std::floor(step))))
      refuse("{}: in '{}', the step should be a {}number above 0, or a factor such as x2", flag,
             text, is_whole ? "whole " : "");
  }

  const double steps =
      (multiplies ? std::log(last / first) / std::log(step) : (last - first) / step) + 1e-9;
  if (steps >= max_points) refuse("{}: '{}' has more than {} values", flag, text, max_points);
  for (int i = 0; i <= static_cast<int>(steps); ++i) {
    const double exact = multiplies ? first * std::pow(step, i) : first + step * i;
    const double value = std::clamp(is_whole ? std::round(exact) : tidied(exact), first, last);
    if (i == 0 || value != values.back()) values.push_back(value);
  }
}

}  // namespace

bool Parameter::allows(double value) const {
  return value >= least && value <= most && (kind == Kind::Real || value == std::floor(value));
}

std::string Parameter::range() const {
  return fmt::format("a {}number from {} to {}", kind == Kind::Whole ? "whole " : "", least, most);
}

double Parameter::parse_one(std::string_view text) const {
  const std::optional<double> value = number_in(text);
  if (!value || !allows(*value)) refuse("{} should be {}, not '{}'", flag_of(name), range(), text);
  return *value;
}

std::vector<double> Parameter::parse(std::string_view text) const {
  std::vector<double> values;
  for (const std::string_view item : split_list(text)) {
    if (item.substr(0, item.find(':')).find("..") == std::string_view::npos)
      values.push_back(parse_one(item));
    else
      append_range(*this, item, values);
    if (values.size() > max_points) refuse("{} has more than {} values", flag_of(name), max_points);
  }
  return values;
}

std::string flag_of(std::string_view name) {
  std::string flag = fmt::format("--{}", name);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

std::vector<std::string_view> split_list(std::string_view text) {
  std::vector<std::string_view> items;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t comma = std::min(text.find(',', start), text.size());
    std::string_view item = text.substr(start, comma - start);
    while (item.starts_with(' ')) item.remove_prefix(1);
    while (item.ends_with(' ')) item.remove_suffix(1);
    items.push_back(item);
    start = comma + 1;
  }
  return items;
}

Point::Point(std::span<const Parameter> parameters) : parameters_(parameters) {
  for (const Parameter& parameter : parameters) values_.push_back(parameter.usual);
}

bool Point::has(std::string_view name) const {
  const std::size_t index = index_of(name);
  return parameters_[index].allows(values_[index]);
}

std::size_t Point::index_of(std::string_view name) const {
  const auto found = std::ranges::find(parameters_, name, &Parameter::name);
  if (found == parameters_.end()) throw std::logic_error(fmt::format("no parameter '{}'", name));
  return found - parameters_.begin();
}

}  // namespace tenet::lab
