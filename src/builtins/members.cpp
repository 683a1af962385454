#include "builtins/members.hpp"

#include "builtins/arguments.hpp"
#include "term/list.hpp"

namespace tenet::builtins {
namespace {

// A backtracking state may not hold detached variables, so such a key travels inside a queue.
Term bookmark(const Term& key) {
  if (!key.is_open() && !key.is_collection()) return key;
  Term box = Collection::create(Collection::Kind::Queue);
  box.collection().items.push_back(key);
  return box;
}

const Term& bookmarked_key(const Term& state) {
  return state.is_collection() ? state.collection().items.front() : state;
}

}  // namespace

std::optional<std::size_t> size_of(const Term& term) {
  if (term.is_list()) return length(term);
  if (term.is_string()) return count_characters(term.text());
  if (term.is_collection()) return term.collection().size();
  return std::nullopt;
}

Term shallow_copy(const Collection& original) {
  Term copy = Collection::create(original.kind);
  copy.collection().entries = original.entries;
  copy.collection().items = original.items;
  return copy;
}

bool next_entry(Call& call, const Term& wanted, const Collection& set_or_map, EntryPart part) {
  const auto& entries = set_or_map.entries;
  auto entry = call.state() ? entries.lower_bound(bookmarked_key(call.state())) : entries.begin();
  for (; entry != entries.end(); ++entry) {
    const Term& member = part == EntryPart::Key ? entry->first : entry->second;
    if (!may_match(wanted, member) || !call.unify(wanted, call.attach(member))) continue;
    if (++entry != entries.end()) call.retry(bookmark(entry->first));
    return true;
  }
  return false;
}

// The state is `[Snapshot, NextIndex]`.
bool next_queued(Call& call, const Term& wanted, const Collection& queue) {
  const Term& state = call.state();
  const auto& items = state ? state.head().collection().items : queue.items;
  for (std::size_t i = state ? count_in(state.tail().head()) : 0; i < items.size(); ++i) {
    if (!call.unify(wanted, call.attach(items[i]))) continue;
    if (i + 1 < items.size())
      call.retry(list_of({state ? state.head() : shallow_copy(queue), whole_number(i + 1)}));
    return true;
  }
  return false;
}

}  // namespace tenet::builtins
