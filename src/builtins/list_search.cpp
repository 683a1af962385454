#include "builtins/list_search.hpp"

#include <fmt/format.h>

#include "builtins/arguments.hpp"
#include "builtins/members.hpp"
#include "term/list.hpp"

namespace tenet::builtins {
namespace {

const Term& skip(const Term& list, std::size_t count) {
  const Term* rest = &list;
  for (; count > 0 && rest->is_cons(); --count) rest = &rest->tail();
  return *rest;
}

// A list without its variable tail, which a search must not bind.
Term closed(const Term& list) {
  return !list.is_open() || list_end(list).is_nil() ? list : ListBuilder(list).finish();
}

bool member_of_collection(Call& call) {
  const bool is_set_or_queue =
      call[1].is_collection() && call[1].collection().kind != Collection::Kind::Map;
  const Collection& members = call.expect(1, is_set_or_queue, "a list, set or queue").collection();
  const Term& wanted = call[0];
  if (members.kind == Collection::Kind::Set) {
    return wanted.is_open() ? next_entry(call, wanted, members, EntryPart::Key)
                            : members.entries.contains(wanted);
  }
  return wanted.is_open() ? next_queued(call, wanted, members)
                          : std::ranges::find(members.items, wanted) != members.items.end();
}

// None, if the index is outside.
Term item_at(const Term& whole, std::int64_t index) {
  if (index < 0) return {};
  if (whole.is_list()) {
    const Term& rest = skip(whole, index);
    return rest.is_cons() ? rest.head() : Term();
  }
  const std::size_t offset = offset_of(whole.text(), index);
  return offset < whole.text().size() ? Term::string(character_at(whole.text(), offset)) : Term();
}

// The state is the next index, in front of the rest of the list.
bool index_in_list(Call& call) {
  const Term& state = call.state();
  std::size_t index = state ? count_in(state.head()) : 0;
  for (const Term* rest = state ? &state.tail() : &call[1]; rest->is_cons(); ++index) {
    const Term& item = std::exchange(rest, &rest->tail())->head();
    if (!may_match(call[2], item) || !call.give(2, item)) continue;
    if (rest->is_cons()) call.retry(Term::cons(whole_number(index + 1), *rest));
    return call.give(0, whole_number(index));
  }
  return false;
}

bool index_in_string(Call& call) {
  const std::string_view text = call[1].text();
  for (auto at = TextPosition::from_state(call.state()); at.offset < text.size();
       at = at.next(text)) {
    if (!call.give(2, Term::string(character_at(text, at.offset)))) continue;
    if (at.next(text).offset < text.size()) call.retry(at.next(text).to_state());
    return call.give(0, whole_number(at.index));
  }
  return false;
}

enum class Start : std::uint8_t { First, Anywhere };

// Matches the lists that begin as `pattern` does.
Term with_any_tail(Call& call, const Term& pattern) {
  return ListBuilder(pattern).finish(call.fresh());
}

// A pattern of known length fits each start in at most one way, so no candidate need be built.
bool run_of_fixed_length(Call& call, Start where) {
  const Term probe = with_any_tail(call, call[0]);
  for (Term start = call.state() ? call.state() : closed(call[1]); start.is_cons();
       start = start.tail()) {
    const bool found = may_match(probe.head(), start.head()) && call.unify(probe, start);
    if (where == Start::First) return found;
    if (!found) continue;
    if (start.tail().is_cons()) call.retry(start.tail());
    return true;
  }
  return false;
}

// The state is the length to try next, in front of the list from the current start.
bool run_of_any_length(Call& call, Start where) {
  const Term& state = call.state();
  const Term probe = with_any_tail(call, call[0]);
  const std::size_t shortest = std::max<std::size_t>(length(call[0]), 1);
  std::size_t longest = state ? count_in(state.head()) : nowhere;
  for (Term start = state ? state.tail() : closed(call[1]); start.is_cons(); start = start.tail()) {
    const std::size_t first = call.matches(probe, start) ? std::min(longest, length(start)) : 0;
    for (std::size_t size = first; size >= shortest; --size) {
      if (!call.give(0, make_list(ListBuilder(start).items().first(size)))) continue;
      call.retry(Term::cons(whole_number(size - 1), start));
      return true;
    }
    if (where == Start::First) break;
    longest = nowhere;
  }
  return call.give(0, Term::nil());
}

// Unifies the first argument with each run of neighbouring elements of the second.
bool next_run(Call& call, Start where) {
  if (call[0].is_nil()) return true;
  if (call[0].is_string()) return false;
  return list_end(call[0]).is_nil() ? run_of_fixed_length(call, where)
                                    : run_of_any_length(call, where);
}

void expect_part_and_whole(const Call& call) {
  call.expect(0, call[0].is_list() || call[0].is_string() || is_unbound(call[0]),
              "a list, a string or a variable");
  call.expect(1, call[1].is_list() || call[1].is_string(), "a list or a string");
}

bool string_prefix(Call& call, std::string_view text) {
  if (!is_unbound(call[0])) return call[0].is_string() && text.starts_with(call[0].text());
  const std::size_t end = call.state() ? count_in(call.state()) : text.size();
  if (end > 0) call.retry(whole_number(previous_character(text, end)));
  return call.give(0, Term::string(text.substr(0, end)));
}

bool string_suffix(Call& call, std::string_view text) {
  if (!is_unbound(call[0])) return call[0].is_string() && text.ends_with(call[0].text());
  const std::size_t start = count_in(call.state());
  if (start < text.size()) call.retry(whole_number(next_character(text, start)));
  return call.give(0, Term::string(text.substr(start)));
}

}  // namespace

bool member(Call& call) {
  if (!call[1].is_list()) return member_of_collection(call);
  for (const Term* rest = call.state() ? &call.state() : &call[1]; rest->is_cons();
       rest = &rest->tail()) {
    if (!may_match(call[0], rest->head()) || !call.give(0, rest->head())) continue;
    if (rest->tail().is_cons()) call.retry(rest->tail());
    return true;
  }
  return false;
}

bool nth(Call& call) {
  const Term& whole =
      call.expect(1, call[1].is_list() || call[1].is_string(), "a list or a string");
  if (is_unbound(call[0])) return whole.is_list() ? index_in_list(call) : index_in_string(call);
  const std::int64_t index = call.integer(0);
  const Term item = item_at(whole, index);
  if (!item) call.error(fmt::format("there is no index {} among {} items", index, *size_of(whole)));
  return call.give(2, item);
}

bool prefix(Call& call) {
  expect_part_and_whole(call);
  return call[1].is_string() ? string_prefix(call, call[1].text()) : next_run(call, Start::First);
}

bool suffix(Call& call) {
  expect_part_and_whole(call);
  if (call[1].is_string()) return string_suffix(call, call[1].text());
  Term rest = call.state() ? call.state() : closed(call[1]);
  if (list_end(call[0]).is_nil()) {
    const std::size_t size = length(rest);
    return call.give(0, skip(rest, size - std::min(size, length(call[0]))));
  }
  for (; !call.give(0, rest); rest = rest.tail())
    if (!rest.is_cons()) return false;
  if (rest.is_cons()) call.retry(rest.tail());
  return true;
}

bool sublist(Call& call) {
  call.expect(0, call[0].is_list() || is_unbound(call[0]), "a list or a variable");
  call.list(1);
  return next_run(call, Start::Anywhere);
}

bool range(Call& call) {
  const std::int64_t first =
      call.state() ? static_cast<std::int64_t>(call.state().number()) : call.integer(1);
  const std::int64_t last = call.integer(2);
  const std::int64_t step = call.size() == 4 ? call.integer(3) : 1;
  if (step == 0) call.wrong_argument(3, "a whole step other than zero");
  const auto is_within = [&](std::int64_t value) {
    return step > 0 ? first <= value && value <= last : first >= value && value >= last;
  };
  if (!is_unbound(call[0])) {
    const std::int64_t value = call.integer(0);
    return is_within(value) && (value - first) % step == 0;
  }
  if (is_within(first + step)) call.retry(whole_number(first + step));
  return is_within(first) && call.give(0, whole_number(first));
}

}  // namespace tenet::builtins
