// A node's part of a recording: what it does to its world, and what the cluster answers that world.
// Each entry is a character for its kind, and then text.
#pragma once

#include <deque>
#include <unordered_map>

#include "cluster/packing.hpp"
#include "durable/rows.hpp"

namespace tenet::cluster {

class Tape {
 public:
  using Rows = std::vector<durable::Values>;

  // The characters are part of the format.
  enum class Entry : char {
    Begin = 'B',
    // An answer holds until the next to the same question. A spare name is used once.
    Answer = '?',
    SpareName = 'n',
    // The rest are named after the functions of `Residents`.
    EditionNow = 'e',
    Lodge = 'l',
    Start = 's',
    Create = 'c',
    Evict = 'v',
    Deliver = 'd',
    Tell = 't',
    Stop = 'x',
    Apply = 'a',
    TakeProposals = 'p',
    ReloadShared = 'r',
    ForgetWatchers = 'w',
    Bench = 'b',
  };

  explicit Tape(std::function<void(std::string_view)> record = {}) : record_(std::move(record)) {}

  bool is_recording() const { return static_cast<bool>(record_); }
  void note(Entry kind, std::string_view text = {}) const;
  void note(Entry kind, const Item& item) const;
  // These two return what they are given.
  Rows noted(const durable::Table& table, const durable::Values& prefix, Rows rows) const;
  Term noted(std::string_view question, const Term& subject, Term answer);

  // For a replay. They throw `durable::Damage`.
  void take_answer(std::string_view text);
  Rows rows(const durable::Table& table, const durable::Values& prefix) const;
  Term answer(std::string_view question, const Term& subject) const;

 private:
  std::string_view answer_to(const std::string& question) const;

  std::function<void(std::string_view)> record_;
  std::unordered_map<std::string, std::string> answers_;
};

}  // namespace tenet::cluster
