#include "replay/comparison.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>

#include "replay/edited.hpp"
#include "replay/lockstep.hpp"
#include "replay/replay.hpp"

namespace tenet::replay {
namespace {

constexpr std::size_t longest_quotation = 300;

std::string quoted_briefly(std::string_view text) {
  return printable(text.substr(0, longest_quotation)) +
         (text.size() > longest_quotation ? "..." : "");
}

std::string time_in_words(Time time) {
  const auto microseconds = static_cast<double>(time);
  return time < 1'000'000 ? fmt::format("{} ms", microseconds / 1e3)
                          : fmt::format("{:.3f} s", microseconds / 1e6);
}

std::unique_ptr<AgentSystem> traced_system(const Setup& setup) {
  std::unique_ptr<AgentSystem> system = Player::make_system(setup);
  system->set_trace_level(TraceLevel::All);
  return system;
}

class Trial {
 public:
  Trial(const Playback& playback, std::vector<std::filesystem::path> paths)
      : paths_(std::move(paths)),
        recorded_(traced_system(playback.setup)),
        edited_(traced_system(playback.setup)),
        recorded_player_(*recorded_, playback.setup, playback.rows),
        edited_player_(*edited_, playback.setup, playback.rows),
        files_(std::make_shared<EditedFiles>(recorded_player_.outside())),
        lockstep_(*recorded_, *edited_) {
    edited_->loader().exchange_files(files_);
    lockstep_.edited_clerk.on_file = [this](const FileToWrite& file) {
      files_->keep(file.path, file.text);
    };
  }

  const AgentSystem& recorded() const { return *recorded_; }
  // False once they differ.
  bool take(const Event& event);
  Comparison conclude(bool is_cut);

 private:
  bool take(const Batch& batch);
  bool keep_time();
  void give(Given given);
  std::string describe(std::string_view side, const Decision& decision) const;
  std::string describe(const Term& name, const Twin& twin) const;

  std::vector<std::filesystem::path> paths_;
  std::unique_ptr<AgentSystem> recorded_;
  std::unique_ptr<AgentSystem> edited_;
  Player recorded_player_;
  Player edited_player_;
  std::shared_ptr<EditedFiles> files_;
  Lockstep lockstep_;
  Time recorded_timer_ = never;  // The next, before its clock last moved.
  bool agrees_ = true;
};

bool Trial::take(const Event& event) {
  if (const auto* batch = std::get_if<Batch>(&event)) return take(*batch);
  recorded_timer_ = recorded_->next_timer();
  recorded_player_.play(event);
  if (const auto* load = std::get_if<Load>(&event)) {
    Problems problems;
    const Sources sources = files_->sources(*load, paths_, problems);
    edited_player_.load(*load, sources, std::move(problems));
  } else if (const auto* given = std::get_if<Given>(&event)) {
    give(*given);
  } else if (const auto* wake = std::get_if<Wake>(&event)) {
    edited_->wake(wake->agent);
  } else if (std::holds_alternative<Tick>(event)) {
    if (!keep_time()) return false;
  } else {
    edited_player_.play(event);
  }
  if (!recorded_->has_runnable()) lockstep_.follow();
  return agrees_ = lockstep_.agrees();
}

bool Trial::take(const Batch& batch) {
  recorded_player_.play(batch, [this] {
    lockstep_.follow();
    edited_->set_time(recorded_->clock.now);
    return agrees_ = lockstep_.agrees();
  });
  return agrees_;
}

// A timer that the edit has made shorter goes off at its own time.
bool Trial::keep_time() {
  const Time now = recorded_->clock.now;
  while (agrees_ && !edited_->stopped && edited_->next_timer() < std::min(now, recorded_timer_)) {
    edited_->set_time(std::max(edited_->next_timer(), edited_->clock.now));
    recorded_->clock.now = edited_->clock.now;  // Or its agents would seem to have work.
    lockstep_.follow();
    agrees_ = lockstep_.agrees();
    recorded_->clock.now = now;
  }
  edited_->set_time(now);
  return agrees_;
}

// The ids of actions count the agent's waits and messages too, and so may have changed.
void Trial::give(Given given) {
  auto& actions = lockstep_.twins[given.agent].unpaired.actions;
  const auto translate = [&](std::uint64_t& id) {
    if (const auto found = actions.extract(id)) id = found.mapped();
  };
  if (auto* result = std::get_if<input::Result>(&given.input)) translate(result->result.id);
  if (auto* approval = std::get_if<input::Approval>(&given.input)) translate(approval->id);
  if (edited_->has_agent(given.agent)) edited_player_.play(given);
}

std::string Trial::describe(std::string_view side, const Decision& decision) const {
  std::string text = fmt::format("  {:<10}{}\n", side, quoted_briefly(decision.deed));
  if (!decision.reason.empty())
    text += fmt::format("            because {}\n", quoted_briefly(decision.reason));
  if (const Span& place = decision.place; place.file) {
    const std::string& path = place.file->path();
    text += fmt::format(
        "            {}:{}: {}\n", printable(side == "edited" ? files_->real_path(path) : path),
        place.line(),
        quoted_briefly(boost::trim_copy(std::string(place.file->line_text(place.line())))));
  }
  return text;
}

std::string Trial::describe(const Term& name, const Twin& twin) const {
  const auto inaction = [&](const AgentSystem& system, const Twin::Progress& progress) {
    const char* const deed = system.stopped            ? "has stopped the run"
                             : !system.has_agent(name) ? "has no such agent"
                             : &system == edited_.get() && twin.is_runaway
                                 ? "goes on computing, and decides nothing"
                                 : "does nothing more at this time";
    return Decision{.deed = deed + std::string(progress.line.file ? ", after this step" : ""),
                    .place = progress.line};
  };
  const std::deque<Decision>& was = twin.unpaired.recorded;
  const std::deque<Decision>& is = twin.unpaired.edited;
  const Decision* first = !was.empty() ? &was.front() : (!is.empty() ? &is.front() : nullptr);
  if (!is.empty() && is.front().time < first->time) first = &is.front();
  return fmt::format(
      "The edited program first decides otherwise in agent {}, at {} (step {} of the "
      "recording):\n\n"
      "{}\n{}",
      printable(name.name()),
      time_in_words(first != nullptr ? first->time : edited_->clock.now - edited_->clock.start),
      first != nullptr ? first->step : recorded_->steps_taken(),
      describe("recorded", was.empty() ? inaction(*recorded_, twin.recorded) : was.front()),
      describe("edited", is.empty() ? inaction(*edited_, twin.edited) : is.front()));
}

Comparison Trial::conclude(bool is_cut) {
  const std::pair<const Term, Twin>* earliest = nullptr;
  Step earliest_step = ~Step{0};
  std::uint64_t decisions = 0;
  for (const auto& each : lockstep_.twins) {
    const Twin& twin = each.second;
    decisions += twin.recorded.decisions;
    const auto consider = [&](Step step) {
      if (step < earliest_step) std::tie(earliest, earliest_step) = std::pair(&each, step);
    };
    if (!twin.unpaired.recorded.empty()) consider(twin.unpaired.recorded.front().step);
    // Where the recording ends, the recorded agent might have gone on to do the same.
    if (!twin.unpaired.edited.empty() && !agrees_) consider(twin.unpaired.edited.front().step);
    if (twin.is_runaway) consider(recorded_->steps_taken());
  }
  if (earliest != nullptr) return {true, describe(earliest->first, earliest->second)};

  const auto ending = [](const AgentSystem& system) {
    return system.stopped ? fmt::format("stops the run with status {}", system.exit_status)
                          : "does not stop the run";
  };
  if (ending(*recorded_) != ending(*edited_))
    return {true, fmt::format("The edited program decides the same until the end. There the "
                              "recorded one {}, and the edited one {}.\n",
                              ending(*recorded_), ending(*edited_))};
  return {false, fmt::format("The edited program makes the same {} decision{}{}.\n", decisions,
                             decisions == 1 ? "" : "s",
                             is_cut ? ", up to where the recording is cut short" : "")};
}

}  // namespace

Comparison compare(const std::filesystem::path& recording,
                   const std::vector<std::filesystem::path>& edited) {
  Playback playback(recording);
  playback.refuse_if_of_node();
  std::optional<Trial> trial;
  playback.guarded(nullptr, [&] { trial.emplace(playback, edited); });
  const std::optional<End> end =
      playback.play(trial->recorded(), [&](const Event& event) { return trial->take(event); });
  return trial->conclude(!end);
}

}  // namespace tenet::replay
