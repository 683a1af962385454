#include "runtime/custody.hpp"

#include <thread>

#include "runtime/diagnostics.hpp"
#include "store/error.hpp"

namespace tenet {

using namespace std::chrono_literals;

void throw_store_error(std::string message, std::string help) {
  throw Error(
      {to_diagnostic({.code = "store", .message = std::move(message), .help = std::move(help)})});
}

Diagnostic store_warning(std::string message, std::string help) {
  return to_diagnostic({.severity = Problem::Severity::Warning,
                        .code = "store",
                        .message = std::move(message),
                        .help = std::move(help)});
}

void wait_out(const std::string& store, const Custody::Report& report,
              const std::atomic<bool>& is_interrupted, const std::function<void()>& attempt) {
  constexpr auto longest_delay = 2s;
  for (std::chrono::milliseconds delay{0};;
       delay = std::clamp<std::chrono::milliseconds>(delay * 2, 20ms, longest_delay)) {
    try {
      for (auto left = delay; left > 0ms && !is_interrupted; left -= 20ms)
        std::this_thread::sleep_for(20ms);
      attempt();
      if (delay > 0ms) report(store_warning(store + " works again, and the agents go on"));
      return;
    } catch (const store::StoreError& error) {
      if (!error.may_retry() || (delay > 0ms && is_interrupted))
        throw_store_error(error.what(),
                          "what was committed before is kept, and nothing since has left");
      if (delay == 0ms)
        report(store_warning(error.what(),
                             "the agents wait until it works again, and nothing leaves meanwhile"));
    }
  }
}

void CommitPace::note_commit(Moment began) {
  constexpr int work_per_commit = 10;
  constexpr auto least_between = 20ms;
  const Moment ended = std::chrono::steady_clock::now();
  next_ =
      ended + std::max<std::chrono::nanoseconds>((ended - began) * work_per_commit, least_between);
}

}  // namespace tenet
