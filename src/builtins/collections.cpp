// Sets, maps and queues. They outlive the intention that fills them, so members are detached on the
// way in and attached on the way out.
#include "builtins/arguments.hpp"
#include "builtins/groups.hpp"
#include "builtins/members.hpp"
#include "term/list.hpp"

namespace tenet::builtins {
namespace {

using Kind = Collection::Kind;

template <Kind kind>
bool create(Call& call) {
  return call[0].is_variable() && call.give(0, Collection::create(kind));
}

bool create_queue(Call& call) {
  const bool by_priority = call.size() == 2 && call[1].is_atom() && call[1].name() == "priority";
  return by_priority ? create<Kind::PriorityQueue>(call) : create<Kind::Queue>(call);
}

// Runs `action` on the collection that is the first argument. A variable there gets a new one.
// An action that does not take it as const counts as a change.
template <Kind kind, auto action>
bool on(Call& call) {
  if (call[0].is_variable()) {
    const Term created = Collection::create(kind);
    return call.give(0, created) && action(call, created.collection());
  }
  const bool fits =
      call[0].is_collection() && std::min(call[0].collection().kind, Kind::Queue) == kind;
  constexpr std::string_view what = kind == Kind::Set   ? "a set"
                                    : kind == Kind::Map ? "a map"
                                                        : "a queue";
  Collection& collection = call.expect(0, fits, what).collection();
  if constexpr (!std::is_invocable_v<decltype(action), Call&, const Collection&>)
    ++collection.changes;
  return action(call, collection);
}

// Counted references could never free a cycle, and printing one would not end.
void refuse_cycle(const Call& call, const Term& member, const Collection& collection) {
  if ((member.flags() & Term::Mutable) != 0 && contains_collection(member, collection))
    call.error("a collection cannot be put inside itself");
}

Term admit(const Call& call, const Term& member, const Collection& collection) {
  refuse_cycle(call, member, collection);
  return call.detach(member);
}

// The members of the second argument, detached. A collection is copied, since it may be the first
// again.
Term other_members(const Call& call) {
  if (call[1].is_collection() && call[1].collection().kind != Kind::Map)
    return call[1].collection().contents();
  if (!call.expect(1, call[1].is_list(), "a list, set or queue").is_open()) return call[1];
  ListBuilder members(call[1]);
  for (Term& member : members.items()) member = call.detach(member);
  return members.finish();
}

// A priority queue is a binary heap. The standard algorithms would arrange it differently from
// Jason, which printing and `.queue.to_list` show.
void sift_up(Collection& heap) {
  auto& items = heap.items;
  for (std::size_t at = items.size() - 1; at > 0;) {
    const std::size_t parent = (at - 1) / 2;
    if (compare(items[at], items[parent]) >= 0) return;
    std::swap(items[std::exchange(at, parent)], items[parent]);
  }
}

void sift_down(Collection& heap) {
  auto& items = heap.items;
  for (std::size_t at = 0; 2 * at + 1 < items.size();) {
    std::size_t child = 2 * at + 1;
    if (child + 1 < items.size() && compare(items[child], items[child + 1]) > 0) ++child;
    if (compare(items[at], items[child]) <= 0) return;
    std::swap(items[std::exchange(at, child)], items[child]);
  }
}

void insert(Collection& set_or_queue, Term member) {
  if (set_or_queue.kind == Kind::Set) {
    set_or_queue.entries.try_emplace(std::move(member));
  } else {
    set_or_queue.items.push_back(std::move(member));
  }
  if (set_or_queue.kind == Kind::PriorityQueue) sift_up(set_or_queue);
}

bool add(Call& call, Collection& collection) {
  insert(collection, admit(call, call[1], collection));
  return true;
}

bool add_all(Call& call, Collection& collection) {
  const Term members = other_members(call);
  refuse_cycle(call, members, collection);
  for (const Term& member : elements(members)) insert(collection, member);
  return true;
}

bool clear(Call& /*call*/, Collection& collection) {
  collection.entries.clear();
  collection.items.clear();
  return true;
}

bool copy(Call& call, const Collection& collection) {
  return call.give(1, shallow_copy(collection));
}

bool to_list(Call& call, const Collection& collection) {
  ListBuilder members;
  for (const auto& entry : collection.entries) members.add(call.attach(entry.first));
  for (const Term& item : collection.items) members.add(call.attach(item));
  return call.give(1, members.finish());
}

bool remove_member(Call& call, Collection& set) {
  set.entries.erase(call.detach(call[1]));
  return true;
}

bool remove_all(Call& call, Collection& set) {
  const Term unwanted = other_members(call);
  for (const Term& member : elements(unwanted)) set.entries.erase(member);
  return true;
}

bool keep_common(Call& call, Collection& set) {
  const Term wanted = other_members(call);
  decltype(set.entries) common;
  for (const Term& member : elements(wanted)) common.insert(set.entries.extract(member));
  set.entries = std::move(common);
  return true;
}

bool put(Call& call, Collection& map) {
  map.entries.insert_or_assign(admit(call, call[1], map), admit(call, call[2], map));
  return true;
}

bool get(Call& call, const Collection& map) {
  const auto entry = map.entries.find(call.detach(call[1]));
  if (entry != map.entries.end()) return call.give(2, call.attach(entry->second));
  return call.size() == 4 && call.give(2, call[3]);
}

bool remove_key(Call& call, Collection& map) {
  const auto entry = map.entries.extract(call.detach(call[1]));
  return entry && call.give(2, call.attach(entry.mapped()));
}

bool key(Call& call, const Collection& map) {
  const Term& wanted = call[1];
  if (wanted.is_number() || wanted.is_string()) return map.entries.contains(wanted);
  // A literal that equals no key may still unify with one that has more annotations.
  if (!wanted.is_open() && map.entries.contains(wanted)) return true;
  return next_entry(call, wanted, map, EntryPart::Key);
}

bool value(Call& call, const Collection& map) {
  return next_entry(call, call[1], map, EntryPart::Value);
}

bool head(Call& call, const Collection& queue) {
  return !queue.items.empty() && call.give(1, call.attach(queue.items.front()));
}

bool remove_head(Call& call, Collection& queue) {
  if (queue.items.empty()) return false;
  const Term first = call.attach(queue.items.front());
  if (queue.kind == Kind::PriorityQueue) {
    queue.items.front() = queue.items.back();
    queue.items.pop_back();
    sift_down(queue);
  } else {
    queue.items.pop_front();
  }
  return call.give(1, first);
}

constexpr Builtin collections_table[] = {
    {.name = ".set.create",
     .signature = "-Set",
     .doc =
         "Makes an empty set, which keeps its members sorted. Sets, maps and queues change in "
         "place: every variable bound to one sees the change, and backtracking does not undo it.",
     .example = ".set.create(S); .empty(S)",
     .run = create<Kind::Set>,
     .reads = Reads::Anything},
    {.name = ".set.add",
     .signature = "?Set, ?Member",
     .doc = "Adds a member, unless it is there already. An unbound `Set` gets a new set.",
     .example = ".set.create(S); .set.add(S, a); .set.add(S, a); .length(S, 1)",
     .run = on<Kind::Set, add>,
     .reads = Reads::Anything},
    {.name = ".set.add_all",
     .signature = "?Set, +Members",
     .doc = "Adds the members of a list, set or queue.",
     .example = ".set.create(S); .set.add_all(S, [b, a, b]); .set.to_list(S, [a, b])",
     .run = on<Kind::Set, add_all>,
     .reads = Reads::Anything},
    {.name = ".set.remove",
     .signature = "+Set, +Member",
     .doc = "Removes the member equal to `Member`, if there is one.",
     .example = ".set.add_all(S, [a, b]); .set.remove(S, a); .set.to_list(S, [b])",
     .run = on<Kind::Set, remove_member>,
     .reads = Reads::Anything},
    {.name = ".set.clear",
     .signature = "+Set",
     .doc = "Removes every member.",
     .example = ".set.add(S, a); .set.clear(S); .empty(S)",
     .run = on<Kind::Set, clear>,
     .reads = Reads::Anything},
    {.name = ".set.copy",
     .signature = "+Set, -Copy",
     .doc = "Makes a separate set with the same members.",
     .example = ".set.add(S, a); .set.copy(S, C); .set.clear(S); .member(a, C)",
     .run = on<Kind::Set, copy>,
     .reads = Reads::Anything},
    {.name = ".set.union",
     .signature = "?Set, +Members",
     .doc = "Another name for `.set.add_all`.",
     .example = ".set.add(S, b); .set.union(S, [a]); .set.to_list(S, [a, b])",
     .run = on<Kind::Set, add_all>,
     .reads = Reads::Anything},
    {.name = ".set.intersection",
     .signature = "+Set, +Members",
     .doc = "Keeps only the members that are also in a list, set or queue.",
     .example = ".set.add_all(S, [a, b]); .set.intersection(S, [b, c]); .set.to_list(S, [b])",
     .run = on<Kind::Set, keep_common>,
     .reads = Reads::Anything},
    {.name = ".set.difference",
     .signature = "+Set, +Members",
     .doc = "Removes the members that are in a list, set or queue.",
     .example = ".set.add_all(S, [a, b]); .set.difference(S, [b, c]); .set.to_list(S, [a])",
     .run = on<Kind::Set, remove_all>,
     .reads = Reads::Anything},
    {.name = ".set.to_list",
     .signature = "+Set, -List",
     .doc = "Lists the members in order.",
     .example = ".set.add_all(S, [b, 1]); .set.to_list(S, L); L == [1, b]",
     .run = on<Kind::Set, to_list>,
     .reads = Reads::Anything},
    {.name = ".map.create",
     .signature = "-Map",
     .doc = "Makes an empty map, which keeps its keys sorted.",
     .example = ".map.create(M); .empty(M)",
     .run = create<Kind::Map>,
     .reads = Reads::Anything},
    {.name = ".map.put",
     .signature = "?Map, +Key, ?Value",
     .doc = "Gives `Key` a value, in place of any it had. An unbound `Map` gets a new map.",
     .example = ".map.create(M); .map.put(M, a, 1); .map.put(M, a, 2); .map.get(M, a, 2)",
     .run = on<Kind::Map, put>,
     .reads = Reads::Anything},
    {.name = ".map.get",
     .signature = "+Map, +Key, -Value | +Map, +Key, -Value, ?Default",
     .doc = "Looks up `Key`. If it is absent, gives `Default`, or without one fails.",
     .example = ".map.put(M, a, 1); .map.get(M, a, X); X == 1; .map.get(M, b, Y, 0); Y == 0",
     .run = on<Kind::Map, get>,
     .reads = Reads::Anything},
    {.name = ".map.remove",
     .signature = "+Map, +Key, -Value",
     .doc = "Removes `Key` and gives the value it had. Fails if it is absent.",
     .example = ".map.put(M, a, 1); .map.remove(M, a, X); X == 1; .empty(M)",
     .run = on<Kind::Map, remove_key>,
     .reads = Reads::Anything},
    {.name = ".map.key",
     .signature = "+Map, ?Key",
     .doc = "Unifies `Key` with each key, in order.",
     .example = ".map.put(M, b, 1); .map.put(M, a, 2); .findall(K, .map.key(M, K), [a, b])",
     .run = on<Kind::Map, key>,
     .reads = Reads::Anything,
     .traits = Builtin::Backtracks},
    {.name = ".map.value",
     .signature = "+Map, ?Value",
     .doc = "Unifies `Value` with each value, in the order of the keys.",
     .example = ".map.put(M, b, 1); .map.put(M, a, 2); .findall(V, .map.value(M, V), [2, 1])",
     .run = on<Kind::Map, value>,
     .reads = Reads::Anything,
     .traits = Builtin::Backtracks},
    {.name = ".map.clear",
     .signature = "+Map",
     .doc = "Removes every key.",
     .example = ".map.put(M, a, 1); .map.clear(M); .empty(M)",
     .run = on<Kind::Map, clear>,
     .reads = Reads::Anything},
    {.name = ".map.copy",
     .signature = "+Map, -Copy",
     .doc = "Makes a separate map with the same keys and values.",
     .example = ".map.put(M, a, 1); .map.copy(M, C); .map.clear(M); .map.get(C, a, 1)",
     .run = on<Kind::Map, copy>,
     .reads = Reads::Anything},
    {.name = ".queue.create",
     .signature = "-Queue | -Queue, +Kind",
     .doc = "Makes an empty queue. Its head is the oldest member or, if `Kind` is `priority`, the "
            "least.",
     .example = ".queue.create(Q, priority); .queue.add_all(Q, [3, 1, 2]); .queue.head(Q, 1)",
     .run = create_queue,
     .reads = Reads::Anything},
    {.name = ".queue.add",
     .signature = "+Queue, ?Member",
     .doc = "Adds a member.",
     .example = ".queue.create(Q); .queue.add(Q, a); .queue.add(Q, a); .length(Q, 2)",
     .run = on<Kind::Queue, add>,
     .reads = Reads::Anything},
    {.name = ".queue.add_all",
     .signature = "+Queue, +Members",
     .doc = "Adds the members of a list, set or queue, in their order.",
     .example = ".queue.create(Q); .queue.add_all(Q, [b, a]); .queue.to_list(Q, [b, a])",
     .run = on<Kind::Queue, add_all>,
     .reads = Reads::Anything},
    {.name = ".queue.head",
     .signature = "+Queue, -Head",
     .doc = "Gives the head and leaves it in the queue. Fails if the queue is empty.",
     .example = ".queue.create(Q); .queue.add(Q, a); .queue.head(Q, X); X == a; .length(Q, 1)",
     .run = on<Kind::Queue, head>,
     .reads = Reads::Anything},
    {.name = ".queue.remove",
     .signature = "+Queue, -Head",
     .doc = "Removes the head, then unifies it with `Head`. Fails if the queue is empty.",
     .example = ".queue.create(Q); .queue.add(Q, a); .queue.remove(Q, X); X == a; .empty(Q)",
     .run = on<Kind::Queue, remove_head>,
     .reads = Reads::Anything},
    {.name = ".queue.clear",
     .signature = "+Queue",
     .doc = "Removes every member.",
     .example = ".queue.create(Q); .queue.add(Q, a); .queue.clear(Q); .empty(Q)",
     .run = on<Kind::Queue, clear>,
     .reads = Reads::Anything},
    {.name = ".queue.copy",
     .signature = "+Queue, -Copy",
     .doc = "Makes a separate queue of the same kind, with the same members.",
     .example = ".queue.create(Q); .queue.copy(Q, C); .queue.add(Q, a); .empty(C)",
     .run = on<Kind::Queue, copy>,
     .reads = Reads::Anything},
    {.name = ".queue.to_list",
     .signature = "+Queue, -List",
     .doc = "Lists the members, head first. The rest of a priority queue is not sorted.",
     .example = ".queue.create(Q); .queue.add_all(Q, [b, a]); .queue.to_list(Q, L); L == [b, a]",
     .run = on<Kind::Queue, to_list>,
     .reads = Reads::Anything},
};

}  // namespace

BuiltinGroup collections() { return {"Sets, maps and queues", collections_table}; }

}  // namespace tenet::builtins
