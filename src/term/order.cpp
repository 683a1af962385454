#include "term/order.hpp"

#include <cmath>

#include "term/collection.hpp"
#include "term/number_sort.hpp"
#include "term/stack.hpp"

namespace tenet {
namespace {

enum class Rank : std::uint8_t { Number, String, Nil, Cons, Collection, Literal, Variable };

[[gnu::always_inline]] inline Rank rank(const Term& term) {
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

// Zero if the two are equal, or can differ only in what they hold.
[[gnu::always_inline]] inline int compare_tops(const Term& a, const Term& b) {
  if (a.is_number() && b.is_number()) return compare_numbers(a.number(), b.number());
  if (a.has_functor() && b.has_functor())
    return a.has(b.functor()) ? 0 : compare_names(a.symbol(), b.symbol());
  if (a.tag() != b.tag() || a.tag() < Term::Tag::Variable) return three_way(rank(a), rank(b));
  if (a.is_string()) return a.text().compare(b.text());
  if (a.is_variable()) return three_way(a.index(), b.index());
  return a.is_collection() ? three_way(a.collection().kind, b.collection().kind) : 0;
}

// For terms of any depth.
class Comparison {
 public:
  int run(const Term& a, const Term& b) {
    int order = visit(a, b);
    while (order == 0) {
      if (run_.remaining > 0) {
        --run_.remaining;
        order = visit(*run_.a++, *run_.b++);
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

  int visit(const Term& a, const Term& b) {
    if (a.identical(b)) return 0;
    if (const int order = compare_tops(a, b)) return order;
    if (a.is_cons()) {
      descend({&a.head(), &b.head(), 2});
    } else if (a.is_collection()) {
      const Term& both =
          kept_.push(Term::cons(a.collection().contents(), b.collection().contents()));
      descend({&both.head(), &both.tail(), 1});
    } else if (a.has_functor()) {
      if (!a.annotations().identical(b.annotations()))
        descend({&a.annotations(), &b.annotations(), 1});
      descend({a.args().data(), b.args().data(), std::min(a.arity(), b.arity()),
               three_way(a.arity(), b.arity())});
    }
    return 0;
  }

  Run run_;
  Stack<Run, 8> pending_;
  Stack<Term> kept_;
};

[[gnu::noinline]] int compare_deeply(const Term& a, const Term& b) {
  return Comparison().run(a, b);
}

int compare_parts(const Term& a, const Term& b, int levels);

// Most terms are shallow, and recursion is several times faster on them.
[[gnu::always_inline]] inline int compare_within(const Term& a, const Term& b, int levels) {
  if (a.identical(b)) return 0;
  if (const int order = compare_tops(a, b)) return order;
  if (!a.has_parts() && !b.has_parts() && !a.is_collection()) return 0;
  const bool is_same_shape =
      a.is_cons() || (a.is_structure() && b.is_structure() && a.has(b.functor()));
  return is_same_shape && levels > 0 ? compare_parts(a, b, levels - 1) : compare_deeply(a, b);
}

int compare_parts(const Term& a, const Term& b, int levels) {
  const Term* theirs = b.parts().data();
  for (const Term& part : a.parts())
    if (const int order = compare_within(part, *theirs++, levels)) return order;
  return 0;
}

void sort_as_doubles(std::span<Term> items) {
  Stack<double, 32> numbers;
  std::ranges::transform(items, numbers.push_uninitialised(items.size()),
                         [](const Term& item) { return item.number(); });
  sort_numbers(numbers.from(0));
  std::ranges::transform(numbers, items.begin(), [](double each) { return Term::number(each); });
}

// The first seven bytes, as a number.
std::uint64_t text_key(std::string_view text) {
  std::uint64_t key = 0;
  for (std::size_t i = 0; i < std::min<std::size_t>(text.size(), 7); ++i)
    key |= std::uint64_t{static_cast<unsigned char>(text[i])} << (48 - 8 * i);
  return key;
}

// A term with a smaller key sorts earlier; equal keys say nothing.
std::uint64_t sort_key(const Term& term) {
  std::uint64_t key = 0;
  if (term.is_number()) {
    const auto bits = std::bit_cast<std::uint64_t>(term.number() + 0.0);
    key = std::isnan(term.number()) ? ~key : bits >> 63 != 0 ? ~bits : bits | 1ULL << 63;
  } else if (term.is_string()) {
    key = text_key(term.text()) << 8;
  } else if (term.has_functor()) {
    const int side = term.is_qualified() ? space_name(term.symbol()).compare("default") : 0;
    key = side < 0 ? 0 : side > 0 ? ~key : text_key(term.name()) << 8;
  }
  return static_cast<std::uint64_t>(rank(term)) << 61 | key >> 3;
}

// Sorting keys spares a visit to both terms for each comparison.
void sort_by_keys(std::span<Term> items) {
  struct Keyed {
    std::uint64_t key;
    const Term* item;
  };
  // Where all have one functor, as in `offer(Price, Agent)`, the first argument tells them apart.
  const Term& first = items.front();
  const bool looks_inside = std::ranges::all_of(items, [&](const Term& item) {
    return first.is_cons() ? item.is_cons()
                           : item.is_structure() && item.has(first.functor()) && item.arity() > 0;
  });
  Stack<Keyed, 32> keyed;
  for (const Term& item : items)
    keyed.push({sort_key(looks_inside ? item.parts()[0] : item), &item});
  std::ranges::sort(keyed, [](const Keyed& a, const Keyed& b) {
    return a.key != b.key ? a.key < b.key : compare(*a.item, *b.item) < 0;
  });

  Stack<Term, 32> sorted;
  for (const Keyed& each : keyed) sorted.push(std::move(items[each.item - items.data()]));
  std::ranges::move(sorted, items.begin());
}

}  // namespace

int compare_slowly(const Term& a, const Term& b) {
  // Most pairs with one functor differ in a number that comes first.
  if (a.is_structure() && b.is_structure() && a.has(b.functor())) {
    const Term& x = a.parts()[0];
    const Term& y = b.parts()[0];
    if (x.is_number() && y.is_number() && !x.identical(y))
      if (const int order = compare_numbers(x.number(), y.number())) return order;
  }
  return compare_within(a, b, 16);
}

void sort_terms(std::span<Term> items) {
  if (std::ranges::is_sorted(items, TermLess())) return;
  std::ranges::all_of(items, is_sortable_number) ? sort_as_doubles(items) : sort_by_keys(items);
}

}  // namespace tenet
