#include <fmt/format.h>

#include <algorithm>

#include "builtins/arguments.hpp"
#include "builtins/groups.hpp"
#include "builtins/list_search.hpp"
#include "builtins/members.hpp"
#include "builtins/regex.hpp"
#include "builtins/sorted_lists.hpp"
#include "term/list.hpp"
#include "term/list_from_back.hpp"
#include "term/order.hpp"

namespace tenet::builtins {
namespace {

void expect_room_for_list(const Call& call, std::size_t position) {
  call.expect(position, call[position].is_list() || is_unbound(call[position]),
              "a list or a variable");
}

bool length_of(Call& call) {
  const std::optional<std::size_t> size = size_of(call[0]);
  return size && call.give(1, whole_number(*size));
}

bool is_empty(Call& call) {
  const Term& whole = call[0];
  if (whole.is_string()) return whole.text().empty();
  return whole.is_collection() ? whole.collection().size() == 0 : whole.is_nil();
}

bool concat_lists(Call& call) {
  const std::size_t result = call.size() - 1;
  if (!call[result].is_list() && !is_unbound(call[result]))
    call.error("lists join to a list, so the last argument must be a list or a variable");
  ListBuilder front;
  for (std::size_t i = 0; i + 1 < result; ++i) {
    const Term& part = call.list(i);
    call.expect(i, !part.is_open() || list_end(part).is_nil(), "a list without a variable tail");
    front.add_all(part);
  }
  return call.unify(front.finish(call.list(result - 1)), call[result]);
}

bool is_quoted_atom(const Term& term) {
  return term.is_atom() && term.name().size() >= 2 && term.name().starts_with('\'') &&
         term.name().ends_with('\'');
}

bool concat_texts(Call& call) {
  const std::size_t result = call.size() - 1;
  std::size_t least = 0;
  for (const Term& part : call.args().first(result))
    least += part.is_string() ? part.text().size() : 8;
  memory::check_ceiling(2 * least);  // Once here, and once as a term.
  TextBuffer buffer;
  std::string& text = *buffer;
  text.reserve(least);
  for (const Term& part : call.args().first(result)) {
    if (is_quoted_atom(part)) {
      text += part.name().substr(1, part.name().size() - 2);
    } else {
      call.append_text(text, part);
    }
  }
  if (is_unbound(call[result])) return call.give(result, Term::string(text));
  return text == call.text(call[result]);
}

bool concat(Call& call) { return call[0].is_list() ? concat_lists(call) : concat_texts(call); }

Term without_elements(const Term& list, std::int64_t start, std::int64_t end) {
  ListBuilder front;
  const Term* rest = &list;
  for (std::int64_t i = 0; i < end && rest->is_cons(); ++i, rest = &rest->tail())
    if (i < start) front.add(rest->head());
  return front.finish(*rest);
}

Term without_characters(const Term& string, std::int64_t start, std::int64_t end) {
  const std::string_view text = string.text();
  const std::size_t from = offset_of(text, start);
  const std::size_t to = offset_of(text, end);
  if (to == nowhere || from >= to) return string;
  return Term::string(std::string(text).erase(from, to - from));
}

Term without_matches(Call& call, const Term& list, const Term& pattern) {
  ListBuilder kept;
  for (const Term& item : elements(list))
    if (!may_match(pattern, item) || !call.matches(pattern, item)) kept.add(item);
  return kept.finish(list_end(list));
}

Term after_deletion(Call& call, const Term& whole) {
  if (call.size() == 4 || call[0].is_number()) {
    const std::int64_t start = call.integer(0);
    const std::int64_t end = call.size() == 4 ? call.integer(1) : start + 1;
    if (whole.is_list()) return without_elements(whole, start, end);
    if (whole.is_string()) return without_characters(whole, start, end);
  } else if (whole.is_list()) {
    return without_matches(call, whole, call[0]);
  } else if (call[0].is_string()) {
    return replace_all(call[0].text(), as_string(call, whole).text(), "");
  }
  call.error(fmt::format("cannot delete {} from {}", call.text(call[0]), call.text(whole)));
}

bool delete_from(Call& call) {
  return call.give(call.size() - 1, after_deletion(call, call[call.size() - 2]));
}

Term reversed(const Term& list) {
  ListInOneGo result(list.is_open() ? list_end(list) : Term::nil());
  for (const Term& item : elements(list)) result.prepend(item);
  return result.finish();
}

bool reverse(Call& call) {
  if (call[0].is_string()) {
    call.expect(1, call[1].is_string() || is_unbound(call[1]), "a string or a variable");
    return call.give(1, reverse_characters(call[0].text()));
  }
  const Term& list = call.expect(0, call[0].is_list(), "a list or a string");
  expect_room_for_list(call, 1);
  return call.unify(reversed(list), call[1]);
}

bool sort(Call& call) { return call.unify(sorted_list(call.list(0)), call[1]); }

bool shuffle(Call& call) {
  ListBuilder list(call.list(0));
  const std::span<Term> items = list.items();
  for (auto left = static_cast<std::uint32_t>(items.size()); left > 1; --left)
    std::swap(items[left - 1], items[call.draw_below(left)]);
  return call.give(1, list.finish());
}

// The first of the elements that no other `Beats`.
template <class Beats>
bool extreme_element(Call& call) {
  const Term& list = call.list(0);
  if (!list.is_cons()) return false;
  const Term* best = &list.head();
  for (const Term& item : elements(list.tail())) {
    // Neither comparison holds for a NaN, which is what any term but a number looks like.
    const bool loses = Beats()(best->number(), item.number());
    if (!loses && (Beats()(item.number(), best->number()) || Beats()(compare(item, *best), 0)))
      best = &item;
  }
  return call.give(1, *best);
}

template <Overlap kept>
bool set_operation(Call& call) {
  const Term& first = call.list(0);
  const Term& second = call.list(1);
  expect_room_for_list(call, 2);
  return call.give(2, combine_sets(first, second, kept));
}

constexpr Builtin lists_table[] = {
    {.name = ".length",
     .signature = "+Whole, -Length",
     .doc = "Counts the elements of a list, the characters of a string, or the members of a set, "
            "map or queue. Fails for any other term.",
     .example = ".length([a, b], N); N == 2",
     .run = length_of},
    {.name = ".empty",
     .signature = "+Whole",
     .doc = "Holds for a list, string, set, map or queue with nothing in it.",
     .example = R"(.empty([]); .empty(""))",
     .run = is_empty},
    {.name = ".member",
     .signature = "?Item, +Whole",
     .doc = "Unifies `Item` with each member of a list, set or queue in turn. In a set or queue, a "
            "ground `Item` must equal a member, annotations included.",
     .example = ".findall(N, .member(size(N), [size(1), red, size(2)]), L); L == [1, 2]",
     .run = member,
     .traits = Builtin::Backtracks | Builtin::Walks},
    {.name = ".nth",
     .signature = "?Index, +Whole, ?Item",
     .doc = "`Item` is the element of a list, or the character of a string, at `Index`, counting "
            "from 0. An unbound `Index` tries every position; one outside `Whole` is an error.",
     .example = ".nth(1, [a, b, c], X); X == b; .nth(I, [a, b, c], c); I == 2",
     .run = nth,
     .traits = Builtin::Backtracks},
    {.name = ".concat",
     .signature = "+First, +Part..., -Whole",
     .doc = "Joins lists into a list. If `First` is not a list, joins the text of all the parts "
            "into a string.",
     .example = R"(.concat([a], [b], L); L == [a, b]; .concat("room ", 7, S); S == "room 7")",
     .run = concat},
    {.name = ".delete",
     .signature = "?What, +Whole, -Rest | +Start, +End, +Whole, -Rest",
     .doc = "`Rest` is a list or string with something left out. A number is an index, and two are "
            "the range from `Start` up to but not including `End`. Any other `What` removes each "
            "element that unifies with it or, as a regular expression, each match in a string.",
     .example = ".delete(a, [a, b, a], L); L == [b]; .delete(0, 2, [a, b, c], M); M == [c]",
     .run = delete_from},
    {.name = ".reverse",
     .signature = "+Whole, -Reversed",
     .doc = "Reverses a list or a string. A variable tail stays at the end.",
     .example = ".reverse([a, b, c], L); L == [c, b, a]",
     .run = reverse},
    {.name = ".sort",
     .signature = "+List, -Sorted",
     .doc = "Sorts a list, keeping repeats. Numbers come first, then strings, lists, literals and "
            "variables.",
     .example = ".sort([b, 2, a, 2], L); L == [2, 2, a, b]",
     .run = sort},
    {.name = ".shuffle",
     .signature = "+List, -Shuffled",
     .doc = "Puts a list in an order drawn from the agent's random generator.",
     .example = ".shuffle([1, 2, 3], L); .sort(L, [1, 2, 3])",
     .run = shuffle,
     .reads = Reads::Anything},
    {.name = ".min",
     .signature = "+List, -Least | ?Term, ?Query, -Least",
     .doc = "The element of `List` that sorts first, or the least `Term` over the solutions of "
            "`Query`. Fails if there is none.",
     .example = ".min([3, 1, 2], X); X == 1; .min(N * N, .range(N, -2, 2), Y); Y == 0",
     .run = extreme_element<std::less<>>,
     .traits = Builtin::Collects},
    {.name = ".max",
     .signature = "+List, -Greatest | ?Term, ?Query, -Greatest",
     .doc = "The element of `List` that sorts last, or the greatest `Term` over the solutions of "
            "`Query`. Fails if there is none.",
     .example = ".max([bid(3, ann), bid(5, bob)], bid(_, Who)); Who == bob",
     .run = extreme_element<std::greater<>>,
     .traits = Builtin::Collects},
    {.name = ".prefix",
     .signature = "?Prefix, +Whole",
     .doc = "Unifies `Prefix` with each beginning of a list or string, longest first.",
     .example = ".findall(P, .prefix(P, [a, b]), L); L == [[a, b], [a], []]",
     .run = prefix,
     .traits = Builtin::Backtracks},
    {.name = ".suffix",
     .signature = "?Suffix, +Whole",
     .doc = "Unifies `Suffix` with each ending of a list or string, longest first.",
     .example = R"(.suffix(".asl", "clerk.asl"); .suffix([Last], [a, b]); Last == b)",
     .run = suffix,
     .traits = Builtin::Backtracks},
    {.name = ".sublist",
     .signature = "?Run, +List",
     .doc = "Unifies `Run` with each run of neighbouring elements: from each start in turn, "
            "longest first, and finally `[]`.",
     .example = ".sublist([b, Next], [a, b, c, d]); Next == c",
     .run = sublist,
     .traits = Builtin::Backtracks},
    {.name = ".union",
     .signature = "+List, +Other, -Union",
     .doc = "The elements of either list, sorted and without repeats.",
     .example = ".union([c, a], [b, a], L); L == [a, b, c]",
     .run = set_operation<Overlap{.only_first = true, .both = true, .only_second = true}>},
    {.name = ".intersection",
     .signature = "+List, +Other, -Common",
     .doc = "The elements that are in both lists, sorted and without repeats.",
     .example = ".intersection([c, a, b], [b, c, d], L); L == [b, c]",
     .run = set_operation<Overlap{.both = true}>},
    {.name = ".difference",
     .signature = "+List, +Other, -Rest",
     .doc = "The elements of `List` that are not in `Other`, sorted and without repeats.",
     .example = ".difference([c, a, b], [b], L); L == [a, c]",
     .run = set_operation<Overlap{.only_first = true}>},
    {.name = ".range",
     .signature = "?Number, +First, +Last | ?Number, +First, +Last, +Step",
     .doc = "Counts from `First` to `Last` inclusive, by 1 or by `Step`, which may be negative. "
            "Fractions are dropped from every argument.",
     .example = ".findall(N, .range(N, 9, 1, -4), L); L == [9, 5, 1]",
     .run = range,
     .traits = Builtin::Backtracks | Builtin::Counts},
};

}  // namespace

BuiltinGroup lists() { return {"Lists", lists_table}; }

}  // namespace tenet::builtins
