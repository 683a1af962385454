// `tenet lab mdp`.
#include "lab/experiment.hpp"

#include <fmt/format.h>

#include <array>
#include <deque>
#include <mutex>

#include "lab/mdp/angel.hpp"
#include "lab/mdp/drawing.hpp"
#include "lab/mdp/model_reader.hpp"
#include "lab/mdp/observer.hpp"
#include "lab/mdp/optimum.hpp"
#include "lab/mdp/random_model.hpp"
#include "lab/refusal.hpp"
#include "lab/sweep.hpp"
#include "lab/table.hpp"
#include "runtime/disk.hpp"

namespace tenet::lab::mdp {
namespace {

constexpr auto real = Parameter::Kind::Real;
constexpr Parameter all_parameters[] = {
    {"dynamism", "Multiplies the rate of every change", 0, 1000, 1, real},
    {"planning_time", "Steps that thinking takes", 0, 100, 1},
    {"planning_cost", "Reward that thinking costs", 0, 1e12, 0, real},
    {"steps", "Length of a run", 1, 1e6, 300},
    {"discount", "Of later rewards, when planning", 0, 0.999, 0.9, real},
    {"rollouts", "Most futures that the angelic agent imagines for a choice", 1, 1e5,
     Foresight().rollouts},
    {"depth", "Steps in each of them", 1, 1e4, Foresight().depth},
    {"instance", "Which random MDP", 0, 1e9, 1},
    {"states", "Its states", 2, max_states, 8},
    {"actions", "The actions of each", 1, max_actions, 2},
    {"vanishing_states", "States that come and go", 0, max_states, 2},
    {"drifting_rewards", "States whose reward drifts", 0, max_states, 2},
    {"drifting_actions", "Actions whose probabilities drift", 0, max_states, 1},
};
// The last few describe a random MDP.
constexpr std::size_t shape_parameters = 6;

constexpr std::string_view usual_policies = "bold,cautious,every(5),reactive,adaptive";
constexpr std::string_view known_policies =
    "bold, cautious, every(N), reactive, adaptive, angelic or optimal";
constexpr std::uint32_t usual_runs = 200;

Model model_at(const Point& point) {
  const auto some_states = [&](std::string_view name) -> std::uint32_t {
    if (point[name] > point["states"])
      refuse("{} should be from 0 to the number of states, {}, not {}", flag_of(name),
             point["states"], point[name]);
    return point.whole(name);
  };
  const Shape shape{some_states("states"), static_cast<std::uint32_t>(point.whole("actions")),
                    some_states("vanishing_states"), some_states("drifting_rewards"),
                    some_states("drifting_actions")};
  return random_model(shape, point.whole("instance"));
}

// Builds what a point needs when its runs begin, and keeps only the latest few, since an exact
// solution can take hundreds of megabytes.
template <class Value>
class Shelf {
 public:
  explicit Shelf(std::size_t capacity) : capacity_(capacity) {}

  template <class Make>
  std::shared_ptr<const Value> get(std::size_t key, const Make& make) {
    std::unique_lock lock(mutex_);
    auto found = std::ranges::find(slots_, key, &Slot::key);
    if (found == slots_.end()) {
      if (slots_.size() == capacity_) slots_.pop_front();
      found = slots_.insert(slots_.end(), std::make_shared<Slot>(key));
    }
    const std::shared_ptr<Slot> slot = *found;
    lock.unlock();
    const std::lock_guard making(slot->mutex);
    if (!slot->value) slot->value.emplace(make());
    return {slot, &*slot->value};
  }

 private:
  struct Slot {
    explicit Slot(std::size_t number) : key(number) {}
    std::size_t key;
    std::mutex mutex;
    std::optional<Value> value;
  };

  std::size_t capacity_;
  std::mutex mutex_;
  std::deque<std::shared_ptr<Slot>> slots_;
};

class Study {
 public:
  Study(const Request& request, const std::optional<std::string>& path)
      : is_relative_(request.has("relative")),
        tasks_(request.effort().threads + 1),
        optima_(request.effort().threads + 1) {
    if (!path) return;
    for (const Parameter& each : std::span(all_parameters).last(shape_parameters))
      if (request.has(each.name))
        refuse("{} describes a random MDP, so it cannot be used with a file", flag_of(each.name));
    std::optional<std::string> text = Disk().read(*path);
    if (!text) refuse("cannot read {} as an MDP: there is no such readable file", *path);
    file_model_ = read_model(*path, std::move(*text));
  }

  std::span<const Parameter> parameters() const {
    return {all_parameters, std::size(all_parameters) - (file_model_ ? shape_parameters : 0)};
  }

  Task task_at(const Point& point) const {
    Task task{file_model_ ? *file_model_ : model_at(point), point["discount"],
              static_cast<std::uint32_t>(point.whole("steps")),
              static_cast<std::uint32_t>(point.whole("planning_time")), point["planning_cost"]};
    task.model.hasten(point["dynamism"]);
    return task;
  }

  void sweep(const Request& request) {
    Sweep{.title = file_model_ ? file_model_->name : "Thinking and acting in a random MDP",
          .score = is_relative_ ? "share_of_optimum" : "reward_per_step",
          .parameters = parameters(),
          .usual_policies = usual_policies,
          .usual_runs = usual_runs,
          .prepare = [this](Point& point, std::string_view name) { return prepare(point, name); }}
        .run(request);
  }

 private:
  Trial prepare(const Point& point, std::string_view name) {
    const std::optional<reconsider::Policy> policy = reconsider::Policy::named(name);
    const bool is_optimal = name == "optimal";
    if (!policy && !is_optimal && name != "angelic")
      refuse("--policy should be {}, not '{}'", known_policies, name);
    if (point != last_point_) {
      last_point_ = point;
      ++points_;
      is_size_checked_ = false;
    }
    const std::size_t key = points_;
    const auto make_task = [this, point] { return task_at(point); };
    const bool needs_optimum = is_relative_ || is_optimal;
    const std::shared_ptr<const Task> checked = tasks_.get(key, make_task);
    if (needs_optimum && !std::exchange(is_size_checked_, true)) Optimum::check_size(*checked);

    const Foresight foresight{static_cast<std::uint32_t>(point.whole("rollouts")),
                              static_cast<std::uint32_t>(point.whole("depth"))};
    return [=, this](std::uint64_t seed) {
      const std::shared_ptr<const Task> task = tasks_.get(key, make_task);
      const std::shared_ptr<const Optimum> optimum =
          needs_optimum ? optima_.get(key, [&] { return Optimum(*task); }) : nullptr;
      Run run(*task, seed);
      Reconsiderer thinks = [&](const Moment& now) { return optimum->gain_from_thinking(now) > 0; };
      if (policy) thinks = Observer(*task, *policy);
      if (!policy && !is_optimal)
        thinks = Angel(*task, run.scenes(), foresight, Dice::stream(seed, 1));
      return is_relative_ ? optimum->share_reached(run, thinks) : run.finish(thinks) / task->steps;
    };
  }

  bool is_relative_;
  std::optional<Model> file_model_;
  Shelf<Task> tasks_;
  Shelf<Optimum> optima_;
  std::optional<Point> last_point_;
  std::size_t points_ = 0;
  bool is_size_checked_ = false;
};

Table table_of(const Model& model, const Solution& solution) {
  Table table{{"state", "action", "value"}, {}};
  for (StateId id = 0; id < model.states.size(); ++id) {
    const State& state = model.states[id];
    table.rows.push_back({state.name,
                          state.actions.empty() ? "" : state.actions[solution.plan[id]].name,
                          fmt::format("{:.2f}", solution.values[id])});
  }
  return table;
}

// The file is the picture to write if its name says so, and otherwise the MDP to read.
void draw(const Request& request, const std::string& file) {
  const bool is_input = !file.ends_with(".svg") && file != "-";
  request.exclude("draw", std::to_array<std::string_view>(
                              {"policy", "runs", "seed", "csv", "log_x", "relative"}));
  if (is_input && request.has("file"))
    refuse("--draw and --file both name an MDP; the picture's name should end in .svg");
  if (!is_input && request.has("svg")) refuse("--draw and --svg both name a picture");
  const std::string picture = is_input ? request.text("svg").value_or("-") : file;

  const Study study(request, is_input ? file : request.text("file"));
  Point point(study.parameters());
  for (const Parameter& each : study.parameters()) point.set(each.name, request.number(each));
  const Task task = study.task_at(point);
  check_drawable(task.model);
  const Solution solution =
      iterate_values(task.model.in(task.model.first_scenario()), task.discount);
  write_output(picture, drawing_of(task.model, solution));
  if (picture != "-") write_output("-", table_of(task.model, solution).as_text());
}

void start(const Request& request) {
  if (const std::optional<std::string> file = request.text("draw")) return draw(request, *file);
  Study(request, request.text("file")).sweep(request);
}

}  // namespace
}  // namespace tenet::lab::mdp

tenet::lab::Experiment tenet::lab::mdp_experiment() {
  std::vector<Option> options = Sweep::options(mdp::known_policies, mdp::usual_runs);
  options.insert(options.begin(),
                 {{"file", "FILE", "An MDP in JSON, in place of a random one"},
                  {"draw", "FILE",
                   "Picture the MDP and its policy in this SVG file; or read a .json file, and "
                   "write to --svg"},
                  {"relative", "", "Score as a share of the exact optimum, for a small MDP"}});
  return {"mdp", "Compare reconsideration policies in an MDP that changes", mdp::all_parameters,
          std::move(options), mdp::start};
}
