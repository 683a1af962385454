#include "replay/chronicle.hpp"

#include "replay/encoding.hpp"
#include "runtime/runtime.hpp"

namespace tenet::replay {

// A copy of the world has these files too, and may outlive the chronicle.
class Chronicle::Files final : public FileSystem {
 public:
  std::optional<std::string> read(const std::string& path) const override {
    std::optional<std::string> text = disk->read(path);
    tell({Answer::Question::Read, path, text ? std::vector{*text} : std::vector<std::string>()});
    return text;
  }
  std::vector<std::string> list(const std::string& folder) const override {
    std::vector<std::string> paths = disk->list(folder);
    tell({Answer::Question::List, folder, paths});
    return paths;
  }

  std::shared_ptr<const FileSystem> disk;
  std::weak_ptr<Chronicle> chronicle;

 private:
  void tell(const Answer& answer) const {
    if (const auto listener = chronicle.lock()) listener->note_answer(answer);
  }
};

Chronicle& Chronicle::of(Runtime& runtime) {
  if (!runtime.witness) runtime.witness = attach(runtime.system);
  return static_cast<Chronicle&>(*runtime.witness);
}

std::shared_ptr<Chronicle> Chronicle::attach(AgentSystem& system) {
  std::shared_ptr<Chronicle> chronicle(new Chronicle(system));
  const auto files = std::make_shared<Files>();
  files->chronicle = chronicle;
  files->disk = system.loader().exchange_files(files);
  system.witness = chronicle.get();
  return chronicle;
}

Chronicle::Chronicle(AgentSystem& system)
    : setup{.release = std::string(version()),
            .seed = system.seed(),
            .clock = system.clock,
            .limits = system.limits,
            .paths = system.loader().paths().named,
            .has_store = system.keeper != nullptr},
      rows(system.clock.resumed == 0 ? std::make_shared<StoredRows>() : nullptr),
      system_(system),
      time_(system.clock.now) {}

Chronicle::~Chronicle() { system_.witness = nullptr; }

template <class Kind>
void Chronicle::write(const Kind& event) {
  bytes_.clear();
  encode(event, bytes_);
  for (Reader* reader : readers_) reader->take(bytes_);
}

void Chronicle::note_time() {
  if (time_ != system_.clock.now) note_alarm();
}

void Chronicle::note_crossing(std::string_view entry) {
  note_time();
  write(Crossing{std::string(entry)});
}

void Chronicle::note_alarm() {
  const Time before = std::exchange(time_, system_.clock.now);
  write(Tick{time_ - before});
}

void Chronicle::note_answer(const Answer& answer) {
  if (outside_.take(answer)) write(answer);
}

void Chronicle::note_input(const Term& agent, const Input& input) {
  if (std::holds_alternative<input::Code>(input)) return note_gap("the host changed an agent");
  note_time();
  write(Given{agent, input});
}

void Chronicle::note_percepts(std::span<const PerceptChange> changes) {
  note_time();
  write(Perceived{{changes.begin(), changes.end()}});
}

void Chronicle::note_wake(AgentId id) {
  note_time();
  write(Wake{id});
}

void Chronicle::note_recovery(bool is_imported) {
  note_time();
  write(Recovery{is_imported, system_.asks_again});
  for (Reader* reader : readers_) reader->note_recovery();
}

void Chronicle::note_gap(std::string_view what) {
  write(Gap{std::string(what)});
  for (Reader* reader : readers_) reader->note_gap();
}

void Chronicle::note_load(const std::vector<std::string>& files) {
  if (std::exchange(is_loaded_, true)) return note_gap("the host loaded more agents");
  note_time();
  write(Load{files, system_.has_environment});
  if (!system_.review) return;
  // Whether `.create_agent` succeeds depends on the configuration, which is not recorded.
  system_.review = [self = weak_from_this(), review = std::move(system_.review)](
                       const Program& program, Problems& problems) {
    const std::size_t before = problems.size();
    review(program, problems);
    Answer answer{Answer::Question::Review, path_of(program), {}};
    for (const Problem& problem : std::span(problems).subspan(before))
      if (problem.severity == Problem::Severity::Error) answer.texts.push_back(problem.message);
    if (const auto chronicle = self.lock()) chronicle->note_answer(answer);
  };
}

void Chronicle::note_fetch(AgentId id) {
  for (Reader* reader : readers_) reader->note_fetch(id);
}

void Chronicle::note_rest() {
  for (Reader* reader : readers_) reader->note_rest();
}

Chooser& Chronicle::begin_batch(Chooser& chooser) {
  for (Reader* reader : readers_) reader->begin_batch();
  if (system_.has_runnable()) note_time();
  steps_before_ = system_.steps_taken();
  effects_before_ = system_.outbox.effects.size();
  if (chooser.is_usual()) return chooser;
  minutes_.chooser = &chooser;
  return minutes_;
}

void Chronicle::end_batch(std::uint64_t rounds, Time until) {
  if (rounds == 0) return;
  const Time began = std::exchange(time_, system_.clock.now);
  const auto effects = std::span(system_.outbox.effects).subspan(effects_before_);
  write(Batch{.rounds = minutes_.choices.answers.empty() ? rounds : 0,
              .limit = time_ == until ? until - began : never,
              .choices = std::move(minutes_.choices),
              .steps = system_.steps_taken() - steps_before_,
              .effects = digests_effects ? digest_of(effects) : 0});
  minutes_.choices = {};
  for (Reader* reader : readers_) reader->end_batch();
}

void Chronicle::Minutes::order(std::span<AgentId> agents) {
  chooser->order(agents);
  choices.orders.insert(choices.orders.end(), agents.begin(), agents.end());
}

}  // namespace tenet::replay
