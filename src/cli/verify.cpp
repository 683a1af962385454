#include <fmt/format.h>
#include <sys/resource.h>

#include <csignal>

#include "cli/commands.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/disk.hpp"
#include "verify/report.hpp"

namespace tenet::cli {
namespace {

constexpr std::array verdict_statuses{0, 1, 3};

std::int64_t peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return std::int64_t{usage.ru_maxrss} << 10;
}

}  // namespace

int verify_program(const Launch& launch, const VerifyOptions& options) {
  using Steady = std::chrono::steady_clock;
  const Steady::time_point began = Steady::now();
  if (!options.property && options.allows_deadlock)
    throw_usage_error("with --allow-deadlock and no --property, there is nothing to check");
  Problems problems;
  verify::Inquiry inquiry{read_sources(launch.paths, Disk(), problems),
                          Loader(std::make_shared<Disk>(), {.named = launch.options.paths})};
  if (has_errors(problems)) throw Error(to_diagnostics(problems));
  if (options.property) inquiry.property = verify::Formula::parse(*options.property);
  inquiry.allows_deadlock = options.allows_deadlock;
  inquiry.is_slow = options.is_slow;
  inquiry.max_states = std::min(inquiry.max_states, options.max_states);
  inquiry.max_depth = options.max_depth;
  inquiry.poll = [&] {
    if (Steady::now() - began > options.timeout) throw verify::Cut("the search ran out of time");
    if (peak_bytes() > options.max_bytes)
      throw verify::Cut(fmt::format("the search took over {} MB", options.max_bytes >> 20));
  };

  verify::Report report{options.property, verify::verify(inquiry)};
  report.seconds = std::chrono::duration<double>(Steady::now() - began).count();
  if (const auto& example = report.finding.example) {
    std::signal(SIGXFSZ, SIG_IGN);
    report.story = verify::tell(inquiry, *example, options.record);
    if (options.record) report.recording = options.record->string();
  }
  fmt::print("{}", options.as_json ? to_json(report) : to_text(report));
  return verdict_statuses.at(static_cast<std::size_t>(report.finding.verdict));
}

}  // namespace tenet::cli
