#pragma once

#include <unordered_map>

#include "term/code.hpp"

namespace tenet {

// `[source(Name)]`.
inline Term signature_of(const Term& name) {
  return Term::cons(Term::structure(words.source, {name}), Term::nil());
}

struct Message {
  const Term& sender() const { return from.is_cons() ? from.head()[0] : from; }
  Term signature() const { return from.is_cons() ? from : signature_of(from); }

  Term from;  // The sender's name, or its signature if it has one ready.
  Term performative;
  Term content;          // Detached.
  std::uint64_t id = 0;  // Odd if the sender is blocked until it is answered.
  std::uint64_t reply_to = 0;
};

// Counts each sender's messages that have been read, but still wait among the events.
class QueuedMail {
 public:
  bool has_any_from(const Term& sender) const {
    return (first_count_ > 0 && first_ == sender.bits()) ||
           (!others_.empty() && others_.contains(sender.bits()));
  }
  void add(const Term& sender) {
    if (first_count_ == 0 && others_.empty()) first_ = sender.bits();
    ++(first_ == sender.bits() ? first_count_ : others_[sender.bits()]);
  }
  void remove(const Term& sender) {
    if (first_ == sender.bits()) {
      --first_count_;
    } else if (const auto other = others_.find(sender.bits()); --other->second == 0) {
      others_.erase(other);
    }
  }

 private:
  // Usually there is only one.
  std::uint64_t first_ = 0;
  std::uint32_t first_count_ = 0;
  std::unordered_map<std::uint64_t, std::uint32_t> others_;
};

}  // namespace tenet
