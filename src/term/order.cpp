#include "term/order.hpp"

#include <cmath>

#include "term/collection.hpp"
#include "term/stack.hpp"

namespace tenet {
namespace {

enum class Rank : std::uint8_t { Number, String, Nil, Cons, Collection, Literal, Variable };

Rank rank(const Term& term) {
  if (term.is_number()) return Rank::Number;
  if (term.is_cons()) return Rank::Cons;
  if (term.is_string()) return Rank::String;
  if (term.is_variable()) return Rank::Variable;
  if (term.is_collection()) return Rank::Collection;
  return term.has_functor() ? Rank::Literal : Rank::Nil;
}

template <class T>
int three_way(const T& a, const T& b) {
  return static_cast<int>(b < a) - static_cast<int>(a < b);
}

int compare_numbers(double a, double b) {
  if (std::isnan(a) || std::isnan(b)) return three_way(std::isnan(a), std::isnan(b));
  return three_way(a, b);
}

std::string_view space_name(const Symbol& symbol) {
  return symbol.space ? symbol.space.name() : "default";
}

// Everything about two functors but their arity, which counts only after the arguments.
int compare_names(const Symbol& a, const Symbol& b) {
  if (&a == &b) return 0;
  if (!a.space.identical(b.space)) return space_name(a).compare(space_name(b));
  if (const int order = a.name.compare(b.name)) return order;
  if (a.negated != b.negated) return a.negated ? 1 : -1;
  return three_way(std::pair(a.role, a.variant), std::pair(b.role, b.variant));
}

class Comparison {
 public:
  int run(const Term& a, const Term& b) {
    int order = compare_tops(a, b);
    while (order == 0) {
      if (run_.remaining > 0) {
        --run_.remaining;
        order = compare_tops(*run_.a++, *run_.b++);
      } else if (run_.if_equal != 0 || pending_.empty()) {
        return run_.if_equal;
      } else {
        run_ = pending_.pop();
      }
    }
    return order;
  }

 private:
  // Neighbouring terms still to compare pairwise.
  struct Run {
    const Term* a = nullptr;
    const Term* b = nullptr;
    std::uint32_t remaining = 0;
    int if_equal = 0;
  };

  void descend(Run inner) {
    if (run_.remaining > 0 || run_.if_equal != 0) pending_.push(run_);
    run_ = inner;
  }

  int compare_tops(const Term& a, const Term& b) {
    if (a.identical(b)) return 0;
    if (rank(a) != rank(b)) return three_way(rank(a), rank(b));
    switch (rank(a)) {
      case Rank::Number:
        return compare_numbers(a.number(), b.number());
      case Rank::String:
        return a.text().compare(b.text());
      case Rank::Variable:
        return three_way(a.index(), b.index());
      case Rank::Cons:
        descend({&a.head(), &b.head(), 2});
        return 0;
      case Rank::Collection:
        return compare_collections(a.collection(), b.collection());
      case Rank::Literal:
        return compare_literals(a, b);
      case Rank::Nil:
        break;
    }
    return 0;
  }

  int compare_literals(const Term& a, const Term& b) {
    if (const int order = compare_names(a.symbol(), b.symbol())) return order;
    if (!a.annotations().identical(b.annotations()))
      descend({&a.annotations(), &b.annotations(), 1});
    descend({a.args().data(), b.args().data(), std::min(a.arity(), b.arity()),
             three_way(a.arity(), b.arity())});
    return 0;
  }

  int compare_collections(const Collection& a, const Collection& b) {
    const Term& both = kept_.push(Term::cons(a.contents(), b.contents()));
    descend({&both.head(), &both.tail(), 1});
    return three_way(a.kind, b.kind);
  }

  Run run_;
  Stack<Run, 8> pending_;
  Stack<Term> kept_;
};

}  // namespace

int compare_slowly(const Term& a, const Term& b) { return Comparison().run(a, b); }

}  // namespace tenet
