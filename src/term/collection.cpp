#include "term/collection.hpp"

#include <set>

#include "term/list.hpp"
#include "term/rewrite.hpp"

namespace tenet {

Collection& Term::collection() const {
  assert(is_collection());
  return *static_cast<Collection*>(object());
}

Term Collection::create(Kind kind) {
  auto* collection = new (memory::allocate(sizeof(Collection))) Collection;
  collection->kind = kind;
  return Term::adopt(Term::Tag::Collection, collection, Term::Mutable);
}

std::size_t Collection::bytes() const {
  constexpr std::size_t entry_bytes = 48;
  constexpr std::size_t empty_deque_bytes = 576;
  return sizeof(Collection) + empty_deque_bytes + entries.size() * entry_bytes +
         items.size() * sizeof(Term);
}

Term Collection::contents() const {
  ListBuilder list;
  for (const auto& [key, value] : entries) {
    list.add(key);
    if (value) list.add(value);
  }
  for (const Term& item : items) list.add(item);
  return list.finish();
}

bool contains_collection(const Term& term, const Collection& collection) {
  Stack<Term> pending;
  std::set<const Object*> seen;
  const auto visit = [&](const Term& part) {
    if ((part.flags() & Term::Mutable) != 0 && seen.insert(part.object()).second)
      pending.push(part);
  };
  for (visit(term); !pending.empty();) {
    const Term current = pending.pop();
    if (!current.is_collection()) {
      std::ranges::for_each(current.parts(), visit);
    } else if (&current.collection() == &collection) {
      return true;
    } else {
      const Term contents = current.collection().contents();
      for (const Term& member : elements(contents)) visit(member);
    }
  }
  return false;
}

Term CollectionCopier::copy_shallow(const Term& term) {
  struct Policy : RewritePolicy {
    static bool affects(const Term& part) { return (part.flags() & Term::Mutable) != 0; }
    Term replace(const Term& original) {
      Term& copy = copier->copies_[&original.collection()];
      if (!copy) {
        copy = Collection::create(original.collection().kind);
        // Filled at once with the original's members, so that it sorts as the original does.
        copy.collection().entries = original.collection().entries;
        copy.collection().items = original.collection().items;
        copier->unfilled_.push_back(copy);
      }
      return copy;
    }
    CollectionCopier* copier;
  };
  return rewrite(term, Policy{{}, this});
}

Term CollectionCopier::operator()(const Term& term) {
  Term copy = copy_shallow(term);
  while (!unfilled_.empty()) {
    Collection& collection = unfilled_.back().collection();
    unfilled_.pop_back();
    for (Term& item : collection.items) item = copy_shallow(item);
    decltype(collection.entries) entries;
    for (const auto& [key, value] : collection.entries)
      entries.emplace_hint(entries.end(), copy_shallow(key), copy_shallow(value));
    collection.entries = std::move(entries);
  }
  return copy;
}

}  // namespace tenet
