#include <chrono>
#include <cmath>

#include "builtins/arguments.hpp"
#include "builtins/groups.hpp"
#include "term/list.hpp"

namespace tenet::builtins {
namespace {

namespace chrono = std::chrono;

chrono::sys_time<chrono::microseconds> local_time(Call& call) {
  const Clock& clock = call.clock();
  return chrono::sys_seconds(chrono::seconds(clock.utc_offset_seconds)) +
         chrono::microseconds(clock.now);
}

// Unifies as many of `fields` as there are arguments.
bool give_fields(Call& call, std::initializer_list<std::int64_t> fields) {
  for (std::size_t i = 0; i < call.size(); ++i)
    if (!call.give(i, whole_number(std::data(fields)[i]))) return false;
  return true;
}

bool date(Call& call) {
  const chrono::year_month_day day(chrono::floor<chrono::days>(local_time(call)));
  return give_fields(call, {static_cast<int>(day.year()), static_cast<unsigned>(day.month()),
                            static_cast<unsigned>(day.day())});
}

bool time_of_day(Call& call) {
  const auto now = chrono::floor<chrono::milliseconds>(local_time(call));
  const chrono::hh_mm_ss time(now - chrono::floor<chrono::days>(now));
  return give_fields(call, {time.hours().count(), time.minutes().count(), time.seconds().count(),
                            time.subseconds().count()});
}

// From the start of the run, so that a double holds it exactly.
bool nano_time(Call& call) {
  return call.give(0,
                   Term::number(static_cast<double>(call.clock().now - call.clock().start) * 1000));
}

Term draw_element(Call& call, const Term& list) {
  const std::uint32_t index = call.draw_below(static_cast<std::uint32_t>(length(list)));
  return *std::next(elements(list).begin(), index);
}

bool draw(Call& call) {
  const bool from_list = call[0].is_list() && call.size() > 1;
  const std::size_t result = from_list ? 1 : 0;
  call.expect(result, is_unbound(call[result]), "a variable");
  const std::int64_t wanted = call.size() > result + 1 ? call.integer(result + 1) : 1;
  if (wanted < 0 || call[0].is_nil()) return false;
  const auto drawn = static_cast<std::int64_t>(count_in(call.state())) + 1;
  if (drawn != wanted) call.retry(whole_number(drawn));
  return call.give(result,
                   from_list ? draw_element(call, call[0]) : Term::number(call.draw_fraction()));
}

bool set_random_seed(Call& call) {
  // Unlike `Call::integer`, this keeps the low bits of a large seed.
  const double seed = std::fmod(call.number(0), 0x1p63);
  call.random() = Random(std::isnan(seed) ? 0 : static_cast<std::int64_t>(seed));
  return true;
}

bool version(Call& call) { return call.give(0, Term::string(TENET_VERSION)); }

constexpr Builtin system_table[] = {
    {.name = ".date",
     .signature = "-Year, -Month, -Day",
     .doc = "The local date. Months and days count from 1.",
     .example = ".date(_, Month, Day); .range(Month, 1, 12); .range(Day, 1, 31)",
     .run = date,
     .reads = Reads::Anything,
     .timed_from = 0},
    {.name = ".time",
     .signature = "-Hour, -Minute, -Second | -Hour, -Minute, -Second, -Millisecond",
     .doc = "The local time of day, on a 24-hour clock.",
     .example = ".time(Hour, Minute, _); .range(Hour, 0, 23); .range(Minute, 0, 59)",
     .run = time_of_day,
     .reads = Reads::Anything,
     .timed_from = 0},
    {.name = ".nano_time",
     .signature = "-Nanoseconds",
     .doc = "A reading of the clock in nanoseconds, good to a microsecond. Only the difference "
            "between two readings has a meaning.",
     .example = ".nano_time(Start); .wait(2); .nano_time(End); End - Start > 1000000",
     .run = nano_time,
     .reads = Reads::Anything,
     .timed_from = 0},
    {.name = ".random",
     .signature = "-Number | ?NumberOrList, ?CountOrItem | +List, -Item, +Count",
     .doc = "`.random(Number)` draws a number from 0 up to 1, and `.random(List, Item)` an element "
            "of a list. A `Count` after either gives that many draws on backtracking, or endless "
            "ones if it is 0.",
     .example = ".random(X); X < 1; .findall(S, .random([heads, tails], S, 5), L); .length(L, 5)",
     .run = draw,
     .reads = Reads::Anything,
     .traits = Builtin::Backtracks},
    {.name = ".set_random_seed",
     .signature = "+Seed",
     .doc = "Restarts the generator behind this agent's `.random`, `.shuffle` and `math.random`. "
            "It then draws what `java.util.Random` does from that seed.",
     .example = ".set_random_seed(7); .random(X); .set_random_seed(7); .random(Y); X == Y",
     .run = set_random_seed,
     .reads = Reads::Anything},
    {.name = ".version",
     .signature = "-Version",
     .doc = "Tenet's version, as a string.",
     .example = ".version(V); .string(V)",
     .run = version},
};

}  // namespace

BuiltinGroup system() { return {"Clock and chance", system_table}; }

}  // namespace tenet::builtins
