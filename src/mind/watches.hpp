// Who waits for what. A watcher registers the things it read, down to their bound arguments, and a
// change finds just the watchers that read it, without visiting the others.
#pragma once

#include "mind/argument_key.hpp"
#include "mind/chains.hpp"

namespace tenet {

// What is being watched: a predicate's beliefs, or a kind of event on a predicate. It is a
// hash of content, so a collision costs no more than a needless look.
using Subject = std::uint64_t;

inline constexpr Subject clock_subject = 2;
inline Subject beliefs_of(const Term& functor) { return functor.symbol().hash; }

struct Topic {
  // A number stands for that time of the clock.
  static Topic of(const Term& pattern) {
    return pattern.is_number() ? of(clock_subject, {&pattern, 1})
                               : of(beliefs_of(pattern.functor()), pattern.args());
  }
  static Topic of(Subject subject, std::span<const Term> args) {
    return of(subject, args, closed_positions(args));
  }
  static Topic of(Subject subject, std::span<const Term> args, Positions bound) {
    return {subject, bound, key_of(args, bound, subject + bound)};
  }

  // The literal that it was made from, with a variable wherever it binds nothing.
  Term pattern(const Term& functor, std::span<const Term> args) const;
  bool operator==(const Topic&) const = default;

  Subject subject = 0;
  Positions bound = 0;
  std::uint32_t key = 0;
};

class Watches {
 public:
  using Watcher = std::uint32_t;

  bool empty() const { return shapes_.empty(); }

  // `list` chains one watcher's watches together. It starts as `no_row`.
  void add(Watcher watcher, const Topic& topic, Row& list) {
    add(watcher, topic, list, added_ + 1);
  }
  // Watchers are woken in the order of these numbers, which must rise.
  void add(Watcher watcher, const Topic& topic, Row& list, std::uint64_t serial);
  // Calls `visit(topic, serial)` for each watch of a list, latest first.
  template <class Visit>
  void visit(Row list, Visit visit) const {
    for (; list != no_row; list = watches_[list].next)
      visit(watches_[list].topic, watches_[list].serial);
  }
  bool has(const Topic& topic) const { return chains_.first(topic.key) != no_row; }
  void remove_all(Row& list);
  // Whether adding `topics`, in order, gave `list`.
  bool are_exactly(Row list, std::span<const Topic> topics) const;

  // Lets a cache miss of `notify` overlap with the work before it.
  void prefetch(Subject subject, std::span<const Term> args) const {
    if (watches_.size() < 1024) return;
    for (const Shape& shape : shapes_)
      if (shape.subject == subject)
        chains_.prefetch(key_of(args, shape.bound, subject + shape.bound));
  }

  // Calls `wake(watcher)`, perhaps more than once, for each watcher that a change with these
  // arguments can affect. `wake` must not add or remove watches.
  template <class Wake>
  void notify(Subject subject, std::span<const Term> args, Wake wake) const {
    for (const Shape& shape : shapes_) {
      if (shape.subject != subject) continue;
      if ((closed_positions(args) & shape.bound) != shape.bound) {
        // A variable among the arguments matches any key.
        for (const Watch& watch : watches_)
          if (watch.topic.key != 0 && watch.topic.subject == subject) wake(watch.watcher);
        return;
      }
      for (Row row = chains_.first(key_of(args, shape.bound, subject + shape.bound)); row != no_row;
           row = chains_.links().next(row))
        wake(watches_[row].watcher);
    }
  }

 private:
  // The watches on one subject that bind the same arguments.
  struct Shape {
    Subject subject;
    Positions bound;
    std::uint32_t watches;
  };
  struct Watch {
    Topic topic;
    Watcher watcher = 0;
    Row next = no_row;  // Of the same watcher, or the next free row.
    std::uint64_t serial = 0;
  };

  Vector<Shape>::iterator shape_of(const Topic& topic);

  Vector<Shape> shapes_;
  Vector<Watch> watches_;
  Chains chains_;
  Row free_ = no_row;
  std::uint64_t added_ = 0;
};

}  // namespace tenet
