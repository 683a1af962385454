// Whatever is printed in readable mode parses to an equal term.
#include "../term/random_terms.hpp"
#include "support.hpp"
#include "syntax/parse.hpp"
#include "syntax/plain_data.hpp"
#include "term/order.hpp"
#include "term/rewrite.hpp"

namespace tenet {
namespace {

class RandomCode : public RandomTerms {
 public:
  using RandomTerms::RandomTerms;

  Term any() {
    switch (below(6)) {
      case 0:
        return formula(3);
      case 1:
        return body(2);
      case 2:
        return plan(1);
      case 3:
        return Term::structure(words.rule, {literal(1), formula(2)});
      case 4:
        return decorate(variable(), below(2) == 0, variable(), annotation_set(list(0)));
      default:
        return data(3);
    }
  }

 private:
  template <class Enum>
  const Term& functor_below(std::size_t count) {
    return functor_of(static_cast<Enum>(below(count)));
  }

  Term variable() { return Term::variable(below(3)); }

  Term sum(int depth) {
    if (depth == 0) return below(2) == 0 ? number() : variable();
    if (below(4) == 0) return Term::structure(functor_of(Arithmetic::Negate), {variable()});
    return Term::structure(functor_below<Arithmetic>(7), {sum(depth - 1), sum(depth - 1)});
  }

  Term formula(int depth) {
    switch (depth == 0 ? 0 : below(4)) {
      case 0:
        return literal(1);
      case 1:
        return Term::structure(functor_below<Relation>(8), {sum(2), data(1)});
      case 2:
        return Term::structure(functor_of(Connective::Not), {formula(depth - 1)});
      default:
        return Term::structure(functor_below<Connective>(2),
                               {formula(depth - 1), formula(depth - 1)});
    }
  }

  Term step(int depth) {
    switch (below(depth == 0 ? 3 : 4)) {
      case 0:
        return formula(1);
      case 1:
        return variable();
      case 2:
        return Term::structure(functor_below<StepKind>(9), {literal(1)});
      default:
        return Term::structure(words.if_then_else, {formula(1), body(depth - 1), body(0)});
    }
  }

  Term body(int depth) {
    ListBuilder steps;
    for (std::uint32_t n = below(4); n > 0; --n) steps.add(step(depth));
    return make_body(steps.items());
  }

  Term plan(int depth) {
    Term rest = body(1);
    if (depth > 0 && below(3) == 0)
      rest = Term::structure(words.scope, {formula(1), rest, list_of({plan(0)})});
    return Term::structure(
        words.plan, {below(2) == 0 ? words.no_label : literal(0),
                     Term::structure(functor_below<TriggerKind>(trigger_kinds), {literal(1)}),
                     below(2) == 0 ? words.true_atom : formula(1), rest});
  }
};

TEST(ReadBack, RandomTermsSurvive) {
  for (std::uint32_t seed = 0; seed < 20'000; ++seed) {
    const Term original = RandomCode(seed, 3).any();
    const std::string text = to_text(original, {.readable = true});
    Problems problems;
    const auto parsed = parse_term(text, "text", problems);
    ASSERT_TRUE(parsed) << "seed " << seed << ": " << render(problems.at(0));
    const Term renumbered = map_variables(parsed->term, [&](std::uint32_t index) {
      return Term::variable(parsed->variables[index][1] - '0');
    });
    ASSERT_TRUE(renumbered == original) << "seed " << seed << ": " << text << "\nread as "
                                        << to_text(renumbered, {.readable = true});
  }
}

TEST(ReadBack, PlainDataReadsAsTheParserReadsIt) {
  int read = 0;
  for (std::uint32_t seed = 0; seed < 50'000; ++seed) {
    RandomTerms random(seed, 1);
    std::string text = seed % 2 == 0 ? to_text(random.data(2), {.readable = true}) : "";
    for (std::uint32_t n = random.below(text.empty() ? 7 : 2); n > 0; --n) {
      text.insert(
          random.below(text.size() + 1),
          random.one_of({"a", "f(", "(",  ")", "[",        "]",       "[]",   ",",   "|", "-",
                         "1", ".5", "2s", " ", R"("a\n")", "this_ns", "/**/", "not", "'", "X"}));
    }
    const Term data = read_plain_data(text);
    if (!data) continue;
    ++read;
    Problems problems;
    const auto parsed = parse_term(text, "text", problems);
    ASSERT_TRUE(parsed && parsed->term == data) << text;
  }
  EXPECT_GT(read, 5'000);
}

}  // namespace
}  // namespace tenet
