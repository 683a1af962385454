// Turns all that reaches a world into events, for a recording and for the history in memory.
#pragma once

#include "replay/outside.hpp"
#include "replay/stored_rows.hpp"
#include "world/agent_system.hpp"

namespace tenet {
class Runtime;
}

namespace tenet::replay {

class Chronicle final : public Witness, public std::enable_shared_from_this<Chronicle> {
 public:
  class Reader {
   public:
    // One event, encoded.
    virtual void take(std::string_view event) = 0;
    // The world is as the events so far have left it, but for its clock.
    virtual void begin_batch() {}
    // Its effects have not left yet.
    virtual void end_batch() {}
    virtual void note_recovery() {}
    virtual void note_gap() {}
    virtual void note_fetch(AgentId /*id*/) {}
    virtual void note_rest() {}

   protected:
    ~Reader() = default;
  };

  // The runtime's own, which the first call makes. That must be before the world is loaded.
  static Chronicle& of(Runtime& runtime);
  // For a system that has no runtime. It must not outlive the system.
  static std::shared_ptr<Chronicle> attach(AgentSystem& system);

  Chronicle(const Chronicle&) = delete;
  Chronicle& operator=(const Chronicle&) = delete;
  ~Chronicle() override;

  void add(Reader& reader) { readers_.push_back(&reader); }
  void remove(Reader& reader) { std::erase(readers_, &reader); }
  AgentSystem& system() const { return system_; }
  const Outside& outside() const { return outside_; }
  // Brings the events up to the world's clock.
  void note_time();
  void note_crossing(std::string_view entry);

  void note_alarm() override;
  void note_input(const Term& agent, const Input& input) override;
  void note_percepts(std::span<const PerceptChange> changes) override;
  void note_wake(AgentId id) override;
  void note_recovery(bool is_imported) override;
  void note_gap(std::string_view what) override;
  Chooser& begin_batch(Chooser& chooser) override;
  void end_batch(std::uint64_t rounds, Time until) override;
  void note_load(const std::vector<std::string>& files) override;
  void note_fetch(AgentId id) override;
  void note_rest() override;

  Setup setup;
  // What the store held at the start. Null if that is only in the store, which has moved on.
  std::shared_ptr<const StoredRows> rows;
  bool digests_effects = false;
  bool is_replay = false;
  bool has_moves = false;

 private:
  class Files;

  class Minutes final : public Chooser, private Fate {
   public:
    void order(std::span<AgentId> agents) override;
    std::int64_t slice() override { return choices.slices.emplace_back(chooser->slice()); }
    Fate* fate() override { return chooser->fate() != nullptr ? this : nullptr; }

    Chooser* chooser = nullptr;
    Schedule choices;

   private:
    std::uint32_t choose(Question question, std::uint32_t answers) override {
      return choices.answers.emplace_back(chooser->fate()->choose(question, answers));
    }
  };

  explicit Chronicle(AgentSystem& system);

  template <class Kind>
  void write(const Kind& event);
  void note_answer(const Answer& answer);

  AgentSystem& system_;
  std::vector<Reader*> readers_;
  Outside outside_;
  Minutes minutes_;
  std::string bytes_;
  Time time_;  // As the events so far have it.
  std::uint64_t steps_before_ = 0;
  std::size_t effects_before_ = 0;
  bool is_loaded_ = false;
};

}  // namespace tenet::replay
