// Describes the parts of one agent to a form, for writing or for reading. It lives for one such
// pass, and knows what the parts refer to: code, timers and watches.
#pragma once

#include "durable/codebook.hpp"
#include "durable/edition.hpp"
#include "mind/declared/reconsideration.hpp"

namespace tenet::durable {

// In the order of their enumerations.
inline constexpr std::array<std::string_view, 6> instance_words{"ended",   "option",   "dormant",
                                                                "waiting", "intended", "inhibited"};
inline constexpr std::array<std::string_view, 10> wait_words{
    "delay",          "event",  "formula", "answer",   "action",
    "goal_condition", "desire", "refresh", "branches", "cleanup"};

class Scribe {
 public:
  Scribe(Mind& of_mind, Dossier& its_dossier, Codebook& codebook)
      : mind(of_mind),
        agent(of_mind.agent),
        dossier(its_dossier),
        edition(*agent.journal->edition),
        codebook_(codebook) {}

  template <class Describe>
  Passage write(Describe describe) {
    return Form::write(&dossier.pieces, describe);
  }

  // references.cpp
  // As a form's value.
  void write_code(Form& form, const Code& code);
  std::shared_ptr<const Code> read_code(const Term& reference);
  // For an edit: it is from a program, but not from this one.
  bool is_outdated(const Code& code) const { return codebook_.id_of_fetched(code).has_value(); }
  // Once everything has been read.
  void restore_watches();

  // activity.cpp
  void describe_agent(Form& form);
  void describe(Form& form, Intention& intention);
  void describe(Form& form, Fork& fork);

  // declared.cpp
  // Those that return a bool return false on reading what the program no longer declares.
  void describe(Form& form, Deliberation& state);
  void describe(Form& form, Reconsideration& all);
  bool describe(Form& form, Instance& instance, std::uint32_t index);
  void describe(Form& form, ViewNode& node, std::uint32_t index);
  void describe(Form& form, Monitor& monitor, std::uint32_t index);
  void describe(Form& form, Flight& flight, std::uint64_t id);
  bool describe(Form& form, TimerKey& key, Timer& timer);
  // Whether it is stored with the wait, instance or action that it serves.
  static bool has_owner(const Timer& timer);

  Mind& mind;
  Agent& agent;
  Dossier& dossier;
  Edition& edition;
  bool is_edited = false;  // It is being read under another edition than it was written under.

 private:
  struct ReadWatch {
    std::uint64_t serial;
    Watches* watches;
    Watches::Watcher watcher;
    Topic topic;
    Row* list;
  };

  // references.cpp
  void plan(Form& form, std::string_view name, const Plan*& plan);
  // Left out unless it is in that code, since the VM leaves old ones lying about.
  static void position(Form& form, std::string_view name, Pc& pc, const Code* code);
  // For one that may be in any plan of the intention, or in any rule.
  void position(Form& form, std::string_view name, Pc& pc, const Intention& intention);
  const Code* code_at(Pc pc, const Intention& intention);
  const Code& read_running_code(const Term& reference);
  void timer(Form& form, std::string_view name, TimerKey& key, const Timer& timer);
  static void timer_key(Form& form, std::string_view name, TimerKey& key);
  void topic(Form& form, Topic& topic);
  // `fallback` is the topic of a watch that has no pattern.
  void watches(Form& form, std::string_view name, Watches& all, Watches::Watcher watcher, Row& list,
               Topic fallback = {});

  // activity.cpp
  void describe(Form& form, Extras& extras);
  void describe(Form& form, Event& event);
  void describe(Form& form, Frame& frame, Intention& intention);
  void describe(Form& form, Choice& choice, const Intention& intention);
  void describe(Form& form, Wait& wait, Intention& intention);
  void describe(Form& form, Duties& duties, const Intention& intention);
  void describe(Form& form, Undo& undo);
  void describe_query(Form& form, Intention& intention);

  // declared.cpp
  void describe_pursuit(Form& form, Instance& instance, std::uint32_t index);
  void describe_tried(Form& form, Instance& instance);
  void describe(Form& form, Commitment& commitment, std::uint32_t index);

  Codebook& codebook_;
  std::unordered_map<const Code*, Digest> written_code_;
  std::unordered_map<std::uint64_t, std::pair<Term, std::shared_ptr<const Code>>> read_code_;
  std::set<const Code*> running_code_;
  std::map<Pc, const Rule*> rules_;  // By their first instructions.
  std::vector<ReadWatch> read_watches_;
};

void describe_awaiters(Form& form, std::string_view name, Vector<Awaiter>& awaiters);
void describe(Form& form, Refreshing& refreshing);

}  // namespace tenet::durable
