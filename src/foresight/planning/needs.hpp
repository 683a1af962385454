// What a relaxed solution asks of a state: that an atom or a conjunction holds, or that it does
// not.
#pragma once

#include "foresight/planning/tuple_table.hpp"

namespace tenet::planning {

class Need {
 public:
  static Need of_atom(std::uint32_t atom) { return Need(atom * 4); }

  Need operator!() const { return Need(bits_ ^ 1U); }
  bool is_negative() const { return (bits_ & 1U) != 0; }
  bool is_conjunction() const { return (bits_ & 2U) != 0; }
  // Of its atom or its conjunction.
  std::uint32_t number() const { return bits_ / 4; }

  bool operator==(const Need&) const = default;
  bool operator<(const Need& other) const { return bits_ < other.bits_; }

 private:
  friend class Conjunctions;

  explicit Need(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_;
};

// With these, alternatives can be one need. Multiplied out they would be exponentially many.
class Conjunctions {
 public:
  Need all_of(const std::vector<Need>& needs) {
    std::vector<std::uint32_t> words;
    words.reserve(needs.size());
    for (const Need need : needs) words.push_back(need.bits_);
    normalise(words);
    return Need(words.size() == 1 ? words[0] : table_.insert(words).first * 4 + 2);
  }
  Need any_of(std::vector<Need> needs) {
    for (Need& need : needs) need = !need;
    return !all_of(needs);
  }
  std::vector<Need> parts_of(Need conjunction) const {
    std::vector<Need> parts;
    for (const std::uint32_t word : table_[conjunction.number()]) parts.push_back(Need(word));
    return parts;
  }

 private:
  TupleTable table_;
};

}  // namespace tenet::planning
