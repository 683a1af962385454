#include "pddl/solver.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "foresight/planning/cheapest_search.hpp"
#include "foresight/planning/greedy_search.hpp"
#include "foresight/planning/task_space.hpp"
#include "pddl/expression.hpp"
#include "pddl/grounding.hpp"
#include "runtime/disk.hpp"
#include "syntax/reporter.hpp"

namespace tenet::pddl {
namespace {

using planning::Progress;

enum Status : std::uint8_t { Solved, Unsolvable, Refused, GivenUp };

struct TimeIsUp {};

constexpr planning::Work work_between_pauses = 1'000'000;

std::shared_ptr<const SourceFile> read_file(const std::string& path) {
  std::optional<std::string> text = Disk().read(path);
  std::error_code error;
  if (!text)
    refuse({}, (std::filesystem::exists(path, error) ? "cannot read " : "there is no file ") +
                   printable(path));
  Problems problems;
  syntax::Reporter reporter(problems);
  auto file = syntax::open_source(path, path, std::move(*text), reporter);
  if (!file) throw Refusal{std::move(problems.front())};
  return file;
}

void print_plan(const std::vector<planning::MoveId>& plan, const Grounding& grounding,
                const Model& model) {
  double cost = 0;
  for (const planning::MoveId move : plan) {
    fmt::print("{}\n", grounding.name_of(move, model));
    cost += grounding.task.operators[move].cost;
  }
  fmt::print("; cost = {:.15g} ({} cost)\n", cost, model.has_metric ? "general" : "unit");
}

Status answer(const Request& request, const std::function<void()>& pause) {
  const auto domain = read_file(request.domain);
  const Model model = read_model(domain, read_file(request.problem));
  const Grounding grounding = ground(model, pause);
  planning::TaskSpace space(grounding.task);
  const auto finish = [&](auto& search) {
    Progress progress = Progress::Searching;
    while ((progress = search.advance(space, work_between_pauses)) == Progress::Searching) pause();
    if (progress == Progress::Solved) {
      print_plan(search.plan(), grounding, model);
      return Solved;
    }
    if (progress == Progress::Unsolvable) {
      fmt::print(stderr, "There is no plan.\n");
      return Unsolvable;
    }
    fmt::print(stderr, "No plan was found in the {} states that fit in --max-memory.\n",
               search.states());
    return GivenUp;
  };
  if (!request.is_optimal) {
    planning::GreedySearch search(space, grounding.task, request.most_bytes);
    return finish(search);
  }
  planning::CheapestSearch search(space, request.most_bytes);
  search.inform(space, grounding.task);
  return finish(search);
}

}  // namespace

int solve(const Request& request) {
  const auto start = std::chrono::steady_clock::now();
  try {
    return answer(request, [&] {
      if (request.timeout && std::chrono::duration_cast<std::chrono::microseconds>(
                                 std::chrono::steady_clock::now() - start) >= *request.timeout)
        throw TimeIsUp();
    });
  } catch (const Refusal& refusal) {
    fmt::print(stderr, "{}", render(refusal.problem));
    return Refused;
  } catch (const TimeIsUp&) {
    fmt::print(stderr, "No plan was found within --timeout.\n");
    return GivenUp;
  }
}

}  // namespace tenet::pddl
