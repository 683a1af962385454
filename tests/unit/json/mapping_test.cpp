#include "json/mapping.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "json/data.hpp"
#include "json/schema.hpp"
#include "term/order.hpp"
#include "term/print.hpp"

namespace tenet::json {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;
using enum Type::Kind;

Type holding(Type::Kind kind, Type element) {
  return {.kind = kind, .element = std::make_shared<Type>(std::move(element))};
}

Type offer() {
  return {.kind = Record,
          .functor = intern({"offer", 3}),
          .fields = std::make_shared<std::vector<Parameter>>(
              std::vector<Parameter>{{"OfferId", {String}},
                                     {"Price", {Number}, false, "/price/total"},
                                     {"Note", holding(Optional, {Atom})}})};
}

// The term, or what is wrong.
std::string read_as(const Type& type, std::string_view text) {
  try {
    return to_text(from_json(parse(text), type, "X"), {.readable = true});
  } catch (const Misfit& misfit) {
    return misfit.what();
  }
}

TEST(Mapping, ReadsNamesLooselyAndFollowsPointers) {
  EXPECT_EQ(read_as(offer(), R"({"offer_ID": "a", "price": {"total": "2.5"}, "more": 1})"),
            R"(offer("a",2.5,none))");
  EXPECT_EQ(read_as(offer(), R"({"offerid": "b", "offerId": "a", "price": {"total": 1}})"),
            R"(offer("a",1,none))");
  EXPECT_EQ(write(to_json(read_data(R"(offer("a", 3, none))"), offer())),
            R"({"offerId":"a","price":{"total":3}})");
}

TEST(Mapping, NamesThePartThatDoesNotFit) {
  EXPECT_EQ(read_as(holding(List, offer()), R"([{"offerId": 7}])"),
            "field OfferId of item 1 of X must be a string, but is 7");
  EXPECT_THAT(read_as(offer(), R"({"offerId": "a"})"), HasSubstr("field Price of X is missing"));
  EXPECT_EQ(read_as({Int}, "2.5"), "X must be an integer, but is 2.5");
  EXPECT_EQ(read_as({Bool}, "1"), "X must be true or false, but is 1");
  for (const char* text : {R"("inf")", R"("nan")", R"("")", R"("1e999")", R"("1 ")", "null"})
    EXPECT_THAT(read_as({Number}, text), HasSubstr("must be a number")) << text;
}

TEST(Mapping, RefusesIntegersThatWouldBeRounded) {
  EXPECT_EQ(read_as({Int}, "-9007199254740992"), "-9007199254740992");
  for (const char* text : {"9007199254740993", "-9007199254740993", R"("9007199254740993")",
                           "123456789012345678901234567890", R"("123456789012345678901234567890")"})
    EXPECT_THAT(read_as({Number}, text), HasSubstr("beyond 2^53")) << text;
}

TEST(Mapping, ChoosesAmongAtomsNumbersAndStrings) {
  const Type type{OneOf, {Term::atom("none"), Term::number(2), Term::string("A b")}};
  EXPECT_EQ(read_as(type, R"("none")"), "none");
  EXPECT_EQ(read_as(type, R"("2")"), "2");
  EXPECT_EQ(read_as(type, R"("A b")"), R"("A b")");
  EXPECT_EQ(read_as(type, "3"), R"(X must be one of ["none",2,"A b"], but is 3)");
}

TEST(Mapping, AnyTextStaysData) {
  const std::vector<std::string> pieces{"\"", "\\", "\n", "`", "'", ".print(", ")", "X", "[a]",
                                        "::", "é",  " ",  "/", "1", "<-",      "~", "a"};
  std::mt19937 random(8);  // NOLINT(cert-msc51-cpp)
  for (int i = 0; i < 2000; ++i) {
    std::string text;
    for (auto count = random() % 5; count > 0; --count) text += pieces[random() % pieces.size()];
    for (const Type& type : {Type{Atom}, Type{String}, Type{Any}}) {
      const Term term = from_json(text, type, "X");
      ASSERT_TRUE(term.is_string() || term.is_atom()) << text;
      ASSERT_EQ(to_json(term, type), Value(text));
      ASSERT_TRUE(read_data(to_text(term, {.readable = true})) == term) << text;
    }
  }
}

TEST(Mapping, UntypedValuesComeBackAsTheyWere) {
  const std::string text = R"({"b":[1,2.5,null,true],"a":{"":"x"}})";
  EXPECT_EQ(write(to_json(from_json(parse(text), {}, "X"))), text);
}

TEST(Parsing, RefusesMalformedAndDeepText) {
  using namespace std::string_view_literals;
  for (const std::string_view text : {""sv, "{"sv, "1 2"sv, "1\0 2"sv, "\"\xFF\""sv, "1e999"sv})
    EXPECT_THAT([&] { parse(text); }, ThrowsMessage<Misfit>(HasSubstr("malformed"))) << text;
  EXPECT_THAT([] { parse(std::string(100'000, '[')); }, ThrowsMessage<Misfit>(HasSubstr("limit")));
  EXPECT_EQ(write(parse("\xEF\xBB\xBF{\"a\":1,\r\n\"b\":2,\"a\":3}")), R"({"a":3,"b":2})");
}

TEST(Schema, ClosedOnesRequireEveryMember) {
  EXPECT_EQ(schema_of(offer())["required"], parse(R"(["offerId", "price"])"));
  EXPECT_EQ(schema_of(offer(), Strictness::Closed), parse(R"({
    "type": "object",
    "properties": {
      "offerId": {"type": "string"},
      "price": {"type": "object", "properties": {"total": {"type": "number"}},
                "required": ["total"], "additionalProperties": false},
      "note": {"anyOf": [{"type": "string"}, {"type": "null"}]}},
    "required": ["offerId", "price", "note"], "additionalProperties": false})"));
}

TEST(Data, IsGroundAndHoldsNoCode) {
  EXPECT_EQ(to_text(read_data(R"(~p(-1, [a, "X + 1"], 2s))")), R"(~p(-1,[a,"X + 1"],2000))");
  for (const char* text :
       {"p(X)", "p(1 + 2)", "p(1 - 2)", "p(-a)", "p[a]", "p(q(1)[a])", ".print(1)", "p(a.b)",
        "n::p", "p({ +!g })", "p([a|b])", "p(not q)", "p :- q", "", "p(", "p(9007199254740993)"})
    EXPECT_THROW(read_data(text), Misfit) << text;
}

}  // namespace
}  // namespace tenet::json
