#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/disk.hpp"
#include "syntax/diagnostic.hpp"
#include "testing/discovery.hpp"
#include "testing/junit.hpp"

namespace tenet::cli {
namespace {

using testing::Result;

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-./=").find(c) != std::string_view::npos;
  };
  if (std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

// The flags, besides the seed, that decide what happens in a test.
std::string deciding_flags(const Launch& launch, const TestOptions& test_options) {
  const Options& options = launch.options;
  std::string flags = launch.logs_actions ? " --environment log" : "";
  for (const auto& [name, folder] : options.paths)
    flags += " --path " + shell_word(fmt::format("{}={}", name, folder));
  if (test_options.timeout)
    flags +=
        fmt::format(" --timeout {}ms", static_cast<double>(test_options.timeout->count()) / 1e3);
  if (options.agent_memory_bytes != Options().agent_memory_bytes)
    flags += fmt::format(" --memory-limit {}MB",
                         static_cast<double>(options.agent_memory_bytes) / 0x1p20);
  if (options.query_inferences != Options().query_inferences)
    flags += fmt::format(" --query-limit {}", options.query_inferences);
  return flags;
}

void print_failure(const Result& result) {
  fmt::print("FAIL {}: {}\n", printable(result.suite), printable(result.name));
  for (const Diagnostic& diagnostic : result.failures) fmt::print("{}", diagnostic.text);
  if (!result.output.empty())
    fmt::print("output:\n{}{}", result.output, result.output.ends_with('\n') ? "" : "\n");
}

}  // namespace

int test(const Launch& launch, const TestOptions& options) {
  testing::Settings settings{.options = launch.options,
                             .accepts_actions = launch.logs_actions,
                             .schedules = std::max(options.seeds, launch.options.seed ? 1U : 0U)};
  settings.timeout = options.timeout.value_or(settings.timeout);

  std::vector<Result> results;
  const auto record = [&](Result result, const std::filesystem::path& repeated_by) {
    if (!result.passed()) {
      print_failure(result);
      if (result.seed)
        fmt::print("seed {0} fails; to repeat it: tenet test {1} --seed {0}{2}\n", *result.seed,
                   shell_word(repeated_by.lexically_normal().string()),
                   deciding_flags(launch, options));
      fmt::print("\n");
      std::fflush(stdout);
    }
    results.push_back(std::move(result));
  };
  testing::Discovery found = testing::discover(launch.paths, launch.options);
  for (Result& failure : found.failures) record(std::move(failure), {});
  for (const testing::Suite& suite : found.suites)
    for (Result& result : run_suite(suite, settings))
      record(std::move(result), suite.manager.empty() ? suite.path : suite.manager);

  const auto failed = std::ranges::count(results, false, &Result::passed);
  fmt::print("{} passed, {} failed\n", std::ssize(results) - failed, failed);
  if (options.junit)
    if (const auto reason = Disk::write(options.junit->string(), as_junit(results)))
      throw_usage_error(fmt::format("cannot write {}: {}", options.junit->string(), *reason));
  return failed == 0 ? 0 : 1;
}

}  // namespace tenet::cli
