#include "testing/suite.hpp"

#include "runtime/runtime.hpp"
#include "term/print.hpp"
#include "testing/trial.hpp"

namespace tenet::testing {
namespace {

std::string shown_path(const Suite& suite) { return suite.path.lexically_normal().string(); }

void accept_action(World& world, const Action& action) {
  const std::string text = action.agent + " does " + action.text();
  runtime_of(world).on_output({"environment", text, "[environment] " + text + "\n"});
  world.finish(action);
}

// An agent's tests run in source order in one world, so each sees what those before it left.
void run_tests_of(const std::string& agent, const Suite& suite, const Settings& settings,
                  std::vector<Result>& results) {
  Options options = settings.options;
  options.offline = true;
  World world(options);
  std::string warnings;
  world.on_diagnostic([&](const Diagnostic& warning) { warnings += warning.text; });
  if (settings.accepts_actions) world.on_action(accept_action);
  AgentSystem& system = runtime_of(world).system;
  system.loader().set_project(suite.folder.string(), suite.source_paths);
  world.load(suite.path);

  std::vector<Test> tests;
  system.give(Term::atom(agent), [&](Mind& mind) { tests = install_harness(mind); });
  const std::string prefix = suite.path.extension() == ".asl" ? "" : agent + ": ";
  for (const Test& test : tests) {
    Result& result = results.emplace_back(Result{
        .suite = shown_path(suite),
        .name = prefix + to_text(test.goal, {.variable_name = [](std::uint32_t) { return "_"; }}),
        .output = warnings,
        .seed = settings.options.shuffle_schedule ? settings.options.seed : std::nullopt});
    run_trial(world, {agent, test, settings.timeout, &test == &tests.back()}, result);
  }
}

std::vector<Result> run_once(const Suite& suite, const Settings& settings) {
  std::vector<Result> results;
  for (const std::string& agent : suite.testers) run_tests_of(agent, suite, settings, results);
  return results;
}

}  // namespace

Result load_failure(const Suite& suite, std::vector<Diagnostic> errors) {
  return {.suite = shown_path(suite), .name = "(loading)", .failures = std::move(errors)};
}

std::vector<Result> run_suite(const Suite& suite, const Settings& settings) {
  Settings attempt = settings;
  attempt.options.virtual_clock = true;
  attempt.options.shuffle_schedule = settings.schedules > 0;
  attempt.options.seed = settings.options.seed.value_or(settings.schedules > 0 ? 1 : 0);
  try {
    // The search ends at the first seed that fails, so that one command repeats all it reports.
    for (std::uint32_t tried = 1;; ++tried, ++*attempt.options.seed) {
      std::vector<Result> results = run_once(suite, attempt);
      if (tried >= settings.schedules || !std::ranges::all_of(results, &Result::passed))
        return results;
    }
  } catch (const Error& error) {
    return {load_failure(suite, error.diagnostics())};
  }
}

}  // namespace tenet::testing
