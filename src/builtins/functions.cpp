#include <cmath>
#include <numbers>

#include "builtins/groups.hpp"
#include "builtins/members.hpp"
#include "term/list.hpp"

namespace tenet::builtins {
namespace {

// Adding a half before taking the floor would round 0.49999999999999994 up.
double round_half_up(Call& call) {
  const double value = call.number(0);
  const double below = std::floor(value);
  return std::isnan(value) ? 0 : below + (value - below >= 0.5 ? 1 : 0);
}

// Calls `visit` with each number in the list that is the first argument, and counts them.
double for_each_number(const Call& call, auto visit) {
  double count = 0;
  for (const Term& item : elements(call.list(0))) {
    if (!item.is_number()) continue;
    visit(item.number());
    ++count;
  }
  return count;
}

struct Total {
  explicit Total(const Call& call)
      : count(for_each_number(call, [this](double value) { sum += value; })) {}
  double mean() const { return sum / count; }

  double sum = 0;
  double count;
};

constexpr std::string_view some_numbers = "a list with a number in it";

double mean(Call& call) {
  const Total total(call);
  call.expect(0, total.count > 0, some_numbers);
  return total.mean();
}

double standard_deviation(Call& call) {
  const Total total(call);
  const double centre = total.mean();
  double squares = 0;
  for_each_number(call, [&](double value) { squares += (value - centre) * (value - centre); });
  return std::sqrt(squares / (total.count - 1));
}

double median(Call& call) {
  ListBuilder list(call.list(0));
  const std::span<Term> items = list.items();
  call.expect(0, !items.empty() && std::ranges::all_of(items, &Term::is_number),
              "a list of one or more numbers");
  list.sort();
  const std::size_t middle = items.size() / 2;
  if (items.size() % 2 == 1) return items[middle].number();
  return (items[middle - 1].number() + items[middle].number()) / 2;
}

// A NaN wins between two numbers, but is passed over in a list.
template <class Beats>
double extreme(Call& call) {
  if (call.size() == 2) {
    const double first = call.number(0);
    const double second = call.number(1);
    return std::isnan(second) || Beats()(second, first) ? second : first;
  }
  double best = NAN;
  const double count = for_each_number(call, [&](double value) {
    if (std::isnan(best) || Beats()(value, best)) best = value;
  });
  call.expect(0, count > 0, some_numbers);
  return best;
}

double draw_fraction(Call& call) {
  const double limit = call.size() == 1 ? call.number(0) : 1;
  return call.draw_fraction() * limit;
}

double milliseconds_now(Call& call) {
  const Time milliseconds = call.clock().now / 1000;
  return static_cast<double>(milliseconds);
}

double length_function(Call& call) {
  const std::optional<std::size_t> size = size_of(call[0]);
  if (!size) call.wrong_argument(0, "a list, string, set, map or queue");
  return static_cast<double>(*size);
}

// Each spells out `is_function`: with sanitizers on, GCC cannot work out its default as a constant.
constexpr Builtin functions_table[] = {
    {.name = "math.abs",
     .signature = "+Number",
     .doc = "The number without its sign.",
     .example = "math.abs(-2.5) == 2.5",
     .evaluate = [](Call& call) { return std::abs(call.number(0)); },
     .is_function = true},
    {.name = "math.floor",
     .signature = "+Number",
     .doc = "The nearest whole number that is not greater.",
     .example = "math.floor(-2.5) == -3",
     .evaluate = [](Call& call) { return std::floor(call.number(0)); },
     .is_function = true},
    {.name = "math.ceil",
     .signature = "+Number",
     .doc = "The nearest whole number that is not less.",
     .example = "math.ceil(2.1) == 3",
     .evaluate = [](Call& call) { return std::ceil(call.number(0)); },
     .is_function = true},
    {.name = "math.round",
     .signature = "+Number",
     .doc = "The nearest whole number; halves go upwards, and NaN gives 0.",
     .example = "math.round(2.5) == 3; math.round(-2.5) == -2",
     .evaluate = round_half_up,
     .is_function = true},
    {.name = "math.sqrt",
     .signature = "+Number",
     .doc = "The square root; NaN for a negative number.",
     .example = "math.sqrt(16) == 4",
     .evaluate = [](Call& call) { return std::sqrt(call.number(0)); },
     .is_function = true},
    {.name = "math.log",
     .signature = "+Number",
     .doc = "The natural logarithm.",
     .example = "math.log(1) == 0",
     .evaluate = [](Call& call) { return std::log(call.number(0)); },
     .is_function = true},
    {.name = "math.sin",
     .signature = "+Radians",
     .doc = "The sine.",
     .example = "math.sin(math.pi / 2) == 1",
     .evaluate = [](Call& call) { return std::sin(call.number(0)); },
     .is_function = true},
    {.name = "math.cos",
     .signature = "+Radians",
     .doc = "The cosine.",
     .example = "math.cos(0) == 1",
     .evaluate = [](Call& call) { return std::cos(call.number(0)); },
     .is_function = true},
    {.name = "math.tan",
     .signature = "+Radians",
     .doc = "The tangent.",
     .example = "math.abs(math.tan(math.pi / 4) - 1) < 1e-9",
     .evaluate = [](Call& call) { return std::tan(call.number(0)); },
     .is_function = true},
    {.name = "math.asin",
     .signature = "+Sine",
     .doc = "The angle with this sine, from -π/2 to π/2.",
     .example = "math.asin(1) == math.pi / 2",
     .evaluate = [](Call& call) { return std::asin(call.number(0)); },
     .is_function = true},
    {.name = "math.acos",
     .signature = "+Cosine",
     .doc = "The angle with this cosine, from 0 to π.",
     .example = "math.acos(-1) == math.pi",
     .evaluate = [](Call& call) { return std::acos(call.number(0)); },
     .is_function = true},
    {.name = "math.atan",
     .signature = "+Tangent",
     .doc = "The angle with this tangent, from -π/2 to π/2.",
     .example = "math.atan(1) == math.pi / 4",
     .evaluate = [](Call& call) { return std::atan(call.number(0)); },
     .is_function = true},
    {.name = "math.pi",
     .signature = "",
     .doc = "The ratio of a circle's circumference to its diameter.",
     .example = "math.round(math.pi * 100) == 314",
     .evaluate = [](Call&) { return std::numbers::pi; },
     .is_function = true},
    {.name = "math.e",
     .signature = "",
     .doc = "The base of natural logarithms.",
     .example = "math.log(math.e) == 1",
     .evaluate = [](Call&) { return std::numbers::e; },
     .is_function = true},
    {.name = "math.min",
     .signature = "+List | +Number, +Other",
     .doc = "The lesser of two numbers, or the least number in a list, which must have one.",
     .example = "math.min(2, 3) == 2; math.min([4, 1, 7]) == 1",
     .evaluate = extreme<std::less<>>,
     .is_function = true},
    {.name = "math.max",
     .signature = "+List | +Number, +Other",
     .doc = "The greater of two numbers, or the greatest number in a list, which must have one.",
     .example = "math.max(2, 3) == 3; math.max([4, 1, 7]) == 7",
     .evaluate = extreme<std::greater<>>,
     .is_function = true},
    {.name = "math.sum",
     .signature = "+List",
     .doc = "The sum of the numbers in a list. Other elements are skipped.",
     .example = "math.sum([1, 2, none]) == 3",
     .evaluate = [](Call& call) { return Total(call).sum; },
     .is_function = true},
    {.name = "math.average",
     .signature = "+List",
     .doc = "The mean of the numbers in a list; NaN if there are none.",
     .example = "math.average([1, 2, 6]) == 3",
     .evaluate = [](Call& call) { return Total(call).mean(); },
     .is_function = true},
    {.name = "math.mean",
     .signature = "+List",
     .doc = "As `math.average`, but a list without numbers is an error.",
     .example = "math.mean([1, 2, 6]) == 3",
     .evaluate = mean,
     .is_function = true},
    {.name = "math.median",
     .signature = "+List",
     .doc = "The middle of a list of numbers by size, or the mean of the middle two.",
     .example = "math.median([9, 1, 2]) == 2; math.median([1, 2]) == 1.5",
     .evaluate = median,
     .is_function = true},
    {.name = "math.std_dev",
     .signature = "+List",
     .doc = "The standard deviation of the numbers in a list, taken as a sample: it divides by one "
            "less than their count.",
     .example = "math.std_dev([1, 3, 5]) == 2",
     .evaluate = standard_deviation,
     .is_function = true},
    {.name = "math.random",
     .signature = " | +Limit",
     .doc = "A number from 0 up to 1, or up to `Limit`, drawn from the agent's generator.",
     .example = "X = math.random(6); X >= 0; X < 6",
     .evaluate = draw_fraction,
     .reads = Reads::Anything,
     .is_function = true},
    {.name = "system.time",
     .signature = "",
     .doc = "Whole milliseconds since the start of 1970, UTC.",
     .example = "Start = system.time; .wait(5); system.time - Start >= 5",
     .evaluate = milliseconds_now,
     .reads = Reads::Anything,
     .is_function = true,
     .timed_from = 0},
    {.name = ".length",
     .signature = "+Whole",
     .doc = "The size of a list, string, set, map or queue.",
     .example = "N = .length([a, b]) + 1; N == 3",
     .evaluate = length_function,
     .traits = Builtin::OpenArguments,
     .is_function = true},
};

}  // namespace

BuiltinGroup functions() { return {"Functions", functions_table}; }

}  // namespace tenet::builtins
