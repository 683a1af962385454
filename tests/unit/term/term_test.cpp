#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "random_terms.hpp"
#include "term/collection.hpp"
#include "term/hash.hpp"
#include "term/print.hpp"
#include "term/rewrite.hpp"

namespace tenet {
namespace {

int sign(int order) { return static_cast<int>(order > 0) - static_cast<int>(order < 0); }

TEST(Order, IsTotalAndAgreesWithEqualityAndHash) {
  RandomTerms random(1, 2);
  std::vector<Term> terms(400);
  for (Term& term : terms) term = random.data(2);
  std::ranges::sort(terms, TermLess());
  // Ranks make transitivity a matter of comparing integers.
  std::vector<int> ranks{0};
  for (std::size_t i = 1; i < terms.size(); ++i)
    ranks.push_back(ranks.back() + (terms[i - 1] == terms[i] ? 0 : 1));
  for (std::size_t i = 0; i < terms.size(); ++i) {
    for (std::size_t j = 0; j < terms.size(); ++j) {
      ASSERT_EQ(sign(compare(terms[i], terms[j])), sign(ranks[i] - ranks[j]))
          << to_text(terms[i]) << " against " << to_text(terms[j]);
      ASSERT_TRUE(ranks[i] != ranks[j] || hash(terms[i]) == hash(terms[j]));
    }
  }
}

TEST(Order, GoesByKindFirst) {
  const Term list =
      list_of({Term::variable(0), atom("a"), Term::nil(), Term::string("z"),
               Term::number(std::numeric_limits<double>::quiet_NaN()), Term::number(9)});
  EXPECT_EQ(to_text(annotation_set(list)), R"([9,NaN,"z",[],a,_0])");
}

TEST(Order, SortingAgreesWithComparing) {
  for (std::uint32_t seed = 0; seed < 2000; ++seed) {
    RandomTerms random(seed, 2);
    const auto item = [&] {
      switch (seed % 5) {
        case 0:
          return Term::number(random.below(40) - 20.0);
        case 1:
          return random.below(30) == 0 ? Term::number(random.one_of<double>({NAN, -0.0, -INFINITY}))
                                       : random.number();
        case 2:
          return Term::structure("bid", {random.data(1), random.number()});
        case 3:
          return random.list(1);
        default:
          return random.data(2);
      }
    };
    std::vector<Term> sorted(random.below(70));
    std::ranges::generate(sorted, item);
    std::vector<Term> expected = sorted;
    std::ranges::sort(expected, TermLess());
    sort_terms(sorted);
    ASSERT_TRUE(sorted == expected) << seed;
  }
}

TEST(Order, IsTheSameAtEveryDepth) {
  RandomTerms random(2, 2);
  for (int i = 0; i < 500; ++i) {
    Term a = random.data(2);
    Term b = random.data(2);
    const int expected = sign(compare(a, b));
    for (int depth = 0; depth < 24; ++depth) {
      a = Term::structure("box", {a});
      b = Term::structure("box", {b});
      ASSERT_EQ(sign(compare(a, b)), expected) << to_text(a) << " against " << to_text(b);
    }
  }
}

TEST(Print, IsTheSameAtEveryDepth) {
  RandomTerms random(3, 2);
  for (int i = 0; i < 100; ++i) {
    Term term = random.data(3);
    std::string expected = to_text(term);
    for (int depth = 0; depth < 30; ++depth) {
      term = Term::structure("box", {list_of({atom("a"), term, atom("b")}), atom("c")});
      expected.insert(0, "box([a,").append(",b],c)");
      ASSERT_EQ(to_text(term), expected);
    }
  }
}

TEST(Print, NumbersLookAsInJava) {
  EXPECT_EQ(to_text(list_of({Term::number(-0.0), Term::number(1e10), Term::number(1e-4),
                             Term::number(12345678.5), Term::number(0.1)})),
            "[0,10000000000,1.0E-4,1.23456785E7,0.1]");
}

TEST(Annotations, BehaveAsSets) {
  for (std::uint32_t seed = 0; seed < 2000; ++seed) {
    RandomTerms random(seed, 0);
    const Term a = annotation_set(random.list(0));
    const Term b = annotation_set(random.list(0));
    ListBuilder both(a);
    both.add_all(b);
    const Term joined = annotation_union(a, b);
    ASSERT_TRUE(joined == annotation_set(both.finish())) << seed;
    ASSERT_TRUE(annotation_difference(joined, b) == annotation_difference(a, b)) << seed;
    ASSERT_TRUE(annotation_difference(a, joined).is_nil()) << seed;
  }
}

TEST(Annotations, SourcesNest) {
  const Term told = with_nested_source(with_nested_source(atom("p"), atom("ann")), atom("bob"));
  EXPECT_EQ(to_text(told), "p[source(bob)[source(ann)]]");
  EXPECT_EQ(to_text(strip_sources(told)), "p");
}

TEST(Memory, AMillionLevelsNeedNoRecursion) {
  constexpr std::size_t depth = 1'000'000;
  const Term functor = intern({"f", 2});
  const auto nest = [&](Term term) {
    for (std::size_t i = 0; i < depth; ++i) term = Term::structure(functor, {term, Term::nil()});
    return term;
  };
  const std::int64_t before = memory::heap.used;
  {
    const Term closed = nest(Term::number(1));
    const Term open = nest(Term::variable(0));
    const Term filled = map_variables(open, [](std::uint32_t) { return Term::number(1); });
    EXPECT_TRUE(filled == closed);
    EXPECT_LT(compare(closed, open), 0);
    EXPECT_EQ(hash(filled), hash(closed));
    EXPECT_EQ(to_text(closed).size(), depth * std::string_view("f(,[])").size() + 1);
  }
  EXPECT_EQ(memory::heap.used, before);
}

TEST(Memory, SymbolsMadeAtRunTimeAreFreed) {
  const std::int64_t before = memory::heap.used;
  {
    const Term made = with_space(atom("made_at_run_time"), atom("passing_space"));
    EXPECT_TRUE(made.is_counted());
    EXPECT_TRUE(made.identical(with_space(atom("made_at_run_time"), atom("passing_space"))));
    EXPECT_GT(memory::heap.used, before);
  }
  EXPECT_EQ(memory::heap.used, before);
  const PermanentSymbols permanent;
  EXPECT_FALSE(atom("made_at_run_time").is_counted());
}

TEST(Collections, CopiesKeepTheirSharingButNotTheOriginal) {
  const Term queue = Collection::create(Collection::Kind::Queue);
  const Term copy = CollectionCopier()(Term::cons(queue, queue));
  copy.head().collection().items.push_back(atom("a"));
  EXPECT_EQ(copy.tail().collection().size(), 1);
  EXPECT_EQ(queue.collection().size(), 0);
}

}  // namespace
}  // namespace tenet
