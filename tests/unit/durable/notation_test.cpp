// Any term reads back as it was written.
#include <random>

#include "durable/damage.hpp"
#include "durable/dossier.hpp"
#include "support.hpp"
#include "syntax/parse.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet::durable {
namespace {

Term parsed(const std::string& text) {
  Problems problems;
  return parse_term(text, "", problems).value().term;
}

// Through the rows of pieces, as in a store.
Term read_back(const Term& term, std::size_t longest, std::size_t* bytes = nullptr) {
  Pieces written;
  Pieces read;
  TermWriter writer(&written, longest);
  writer.write(term);
  written.use(writer.out.pieces);
  written.settle(
      [&](Digest id, std::string text) {
        EXPECT_EQ(as_utf8(text), text);
        if (bytes != nullptr) *bytes += text.size();
        read.offer(id, std::move(text));
      },
      nullptr);
  EXPECT_EQ(as_utf8(writer.out.text), writer.out.text);
  std::vector<Digest> used;
  return read.read(writer.out.text, used);
}

std::string random_bytes(std::mt19937& random) {
  constexpr std::array<std::string_view, 16> parts{"a",       "Z", "\"",   "`",    "\\", "\n",
                                                   {"\0", 1}, "é", "\xC3", "\xFF", "'",  " ",
                                                   "#",       "$", "::",   "x41"};
  std::string text;
  for (auto count = random() % 5; count > 0; --count) text += parts[random() % parts.size()];
  return text;
}

Term random_term(std::mt19937& random, int depth) {
  ListBuilder parts;
  for (auto count = depth > 0 ? random() % 5 : 0; count > 0; --count)
    parts.add(random_term(random, depth - 1));
  switch (random() % 7) {
    case 0:
      return Term::number(
          std::ldexp(static_cast<double>(random()) - 2e9, static_cast<int>(random() % 200) - 100));
    case 1:
      return Term::string(random_bytes(random));
    case 2:
      return Term::variable(random() % 9);
    case 3:
      return parts.finish(random() % 3 == 0 && !parts.items().empty() ? Term::variable(1)
                                                                      : Term::nil());
    default:
      const std::string name = random_bytes(random);
      const Term functor =
          intern({.name = name,
                  .arity = static_cast<std::uint32_t>(parts.items().size()),
                  .negated = random() % 4 == 0,
                  .space = random() % 4 == 0 ? Term::atom(random_bytes(random)) : Term()});
      const Term annotations =
          depth > 0 && random() % 3 == 0 ? list_of({random_term(random, depth - 1)}) : Term::nil();
      return Term::structure(functor, parts.items(), annotations);
  }
}

TEST(Notation, RandomTermsReadBack) {
  std::mt19937 random(7);  // NOLINT(cert-msc51-cpp): a failure must repeat.
  for (int i = 0; i < 2000; ++i) {
    const Term term = random_term(random, 4);
    ASSERT_EQ(notation_of(read_back(term, i % 2 == 0 ? 1024 : 24)), notation_of(term));
    ASSERT_TRUE(read_back(term, 24) == term) << notation_of(term);
  }
}

TEST(Notation, OrdinaryDataIsWrittenAsAgentSpeak) {
  for (const std::string text : {R"(n::~p(1,-2.5,"é\n",[a,'B c'|_0])[source(self)])", "[]"})
    EXPECT_EQ(notation_of(parsed(text)), text);
}

TEST(Notation, CodeAndOddNumbersReadBack) {
  for (const char* text :
       {"{ @l[atomic] +!g(X)[a|R] : not p(X) & X > -Y ** 2 | N::~Z[k] <- !!h; -+b(math.pi); "
        "if (X = 1) { .print(X) } else { a |&| b }; ?t }",
        "{ h(X) :- X \\== 2 mod 3 }"})
    EXPECT_TRUE(read_back(parsed(text), 1024) == parsed(text)) << text;
  for (const double number : {-0.0, 1e300, 5e-324, HUGE_VAL, -HUGE_VAL, 0x1p63})
    EXPECT_EQ(read_back(Term::number(number), 1024).bits(), Term::number(number).bits());
  EXPECT_TRUE(std::isnan(read_back(Term::number(std::nan("")), 1024).number()));
}

TEST(Notation, DepthAndSharingCostOnlyTheirSize) {
  Term deep = Term::atom("z");
  for (int i = 0; i < 200'000; ++i) deep = Term::structure("s", {deep});
  EXPECT_TRUE(read_back(deep, 1024) == deep);

  Term doubled = Term::atom("leaf");
  for (int i = 0; i < 200; ++i) doubled = Term::structure("pair", {doubled, doubled});
  std::size_t bytes = 0;
  EXPECT_TRUE(read_back(doubled, 1024, &bytes).is_structure());
  EXPECT_LT(bytes, 200'000);
}

TEST(Notation, TextThatIsCutOffOrAlteredIsDamageOrAnotherTerm) {
  const std::string text =
      notation_of(parsed(R"({ +!g(["a\n", `b c`|T])[k] : X < 2 <- .print(X) })"));
  for (std::size_t length = 0; length < text.size(); ++length) {
    try {
      EXPECT_NE(notation_of(read_term(text.substr(0, length))), text);
    } catch (const Damage& damage) {
      EXPECT_THAT(damage.what(), testing::HasSubstr("is no"));
    }
  }
}

}  // namespace
}  // namespace tenet::durable
