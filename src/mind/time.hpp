#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace tenet {

// Microseconds since 1970, UTC.
using Time = std::int64_t;

inline constexpr Time never = std::numeric_limits<Time>::max();

// A delay that is negative or not a number counts as none; one beyond a thousand years, as that.
inline Time after(Time now, double milliseconds) {
  constexpr double longest = 1000 * 365.25 * 24 * 3600 * 1000;
  return milliseconds > 0 ? now + static_cast<Time>(std::min(milliseconds, longest) * 1000) : now;
}

struct Clock {
  Time now = 0;
  Time start = 0;    // When the run began.
  Time resumed = 0;  // When it last came back from a store. What was due before is overdue.
  bool is_real = false;
  std::int32_t utc_offset_seconds = 0;
};

}  // namespace tenet
