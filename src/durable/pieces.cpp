#include "durable/pieces.hpp"

#include "durable/damage.hpp"
#include "durable/form.hpp"
#include "term/collection.hpp"
#include "term/list.hpp"

namespace tenet::durable {
namespace {

constexpr std::size_t max_objects_of_a_piece = 8;
// Collections are numbered, and the digest of a text is kept clear of those numbers.
constexpr Digest text_bit = Digest{1} << 63;
constexpr std::array<std::string_view, 4> collection_kinds{"set", "map", "queue", "priority_queue"};

Term fill_collection(const Term& record) {
  Form form(record);
  Collection::Kind kind{};
  form.choice("kind", kind, collection_kinds);
  Term term = Collection::create(kind);
  Collection& collection = term.collection();
  std::vector<Term> members;
  form.field("members", members);
  for (Term& member : members) {
    if (kind >= Collection::Kind::Queue) {
      collection.items.push_back(std::move(member));
    } else if (kind == Collection::Kind::Set) {
      collection.entries.emplace_hint(collection.entries.end(), std::move(member), Term());
    } else {
      if (!member.is_cons()) throw Damage("a map has an entry that is no pair");
      collection.entries.emplace_hint(collection.entries.end(), member.head(), member.tail());
    }
  }
  return term;
}

Passage spell_collection(Collection& collection, Pieces& pieces) {
  std::vector<Term> members(collection.items.begin(), collection.items.end());
  for (const auto& [key, value] : collection.entries)
    members.push_back(value ? Term::cons(key, value) : key);
  return Form::write(&pieces, [&](Form& form) {
    form.choice("kind", collection.kind, collection_kinds);
    form.field("members", members);
  });
}

}  // namespace

Digest Pieces::add(Passage passage, const Term& term) {
  const Digest id = digest(passage.text) | text_bit;
  if (const auto [entry, is_new] = pieces_.try_emplace(id); is_new) {
    use(passage.pieces);
    entry->second.text = std::move(passage.text);
    entry->second.children = std::move(passage.pieces);
    unsettled_.push_back(id);
  }
  if (term) remember(id, term);
  return id;
}

void Pieces::remember(Digest id, const Term& term) {
  if (!by_object_.emplace(term.bits(), id).second) return;
  std::vector<Term>& objects = pieces_.at(id).objects;
  if (objects.size() == max_objects_of_a_piece) {
    by_object_.erase(objects.front().bits());
    objects.erase(objects.begin());
  }
  objects.push_back(term);
}

Digest Pieces::collection(const Term& term) {
  if (const std::optional<Digest> known = find(term)) return *known;
  const Digest id = ++last_collection_;
  pieces_.try_emplace(id);
  remember(id, term);
  collections_.try_emplace(id);
  unwritten_collections_.push_back(id);
  return id;
}

void Pieces::use(const std::vector<Digest>& ids) {
  for (const Digest id : ids) ++pieces_.at(id).uses;
}

void Pieces::release(const std::vector<Digest>& ids) {
  for (const Digest id : ids)
    if (--pieces_.at(id).uses == 0) unsettled_.push_back(id);
}

void Pieces::write_collections() {
  for (const auto& [id, changes] : collections_)
    if (changes && *changes != pieces_.at(id).objects.front().collection().changes)
      unwritten_collections_.push_back(id);
  while (!unwritten_collections_.empty()) {
    const Digest id = unwritten_collections_.back();
    unwritten_collections_.pop_back();
    Piece& piece = pieces_.at(id);
    Collection& collection = piece.objects.front().collection();
    Passage passage = spell_collection(collection, *this);
    use(passage.pieces);
    release(std::exchange(piece.children, std::move(passage.pieces)));
    piece.text = std::move(passage.text);
    collections_[id] = collection.changes;
    unsettled_.push_back(id);
  }
}

void Pieces::settle(const std::function<void(Digest, std::string)>& write,
                    const std::function<void(Digest)>& erase) {
  write_collections();
  // NOLINTNEXTLINE(modernize-loop-convert): one that goes may add others.
  for (std::size_t i = 0; i < unsettled_.size(); ++i) {
    const auto entry = pieces_.find(unsettled_[i]);
    if (entry == pieces_.end() || entry->second.uses > 0) continue;
    const auto gone = pieces_.extract(entry);
    if (gone.mapped().is_stored) erase(gone.key());
    for (const Term& object : gone.mapped().objects) by_object_.erase(object.bits());
    collections_.erase(gone.key());
    release(gone.mapped().children);
  }
  for (const Digest id : std::exchange(unsettled_, {})) {
    const auto entry = pieces_.find(id);
    if (entry == pieces_.end() || entry->second.text.empty()) continue;
    entry->second.is_stored = true;
    write(id, std::exchange(entry->second.text, {}));
  }
}

Term Pieces::read(std::string_view text, std::vector<Digest>& used) {
  return read_term(text, [&](Digest id) {
    resolve(id);
    used.push_back(id);
    return pieces_.at(id).objects.front();
  });
}

// A long list is a long chain of pieces, so this does not recurse: a piece is read once to learn
// what it needs, and again when that is there.
void Pieces::resolve(Digest id) {
  for (std::vector<std::pair<Digest, bool>> pending{{id, false}}; !pending.empty();) {
    const Digest current = pending.back().first;
    const auto entry = pieces_.find(current);
    if (entry == pieces_.end()) throw Damage("the piece " + hex(current) + " is missing");
    Piece& piece = entry->second;
    if (!piece.objects.empty()) {
      pending.pop_back();
      continue;
    }
    const bool is_second_try = std::exchange(pending.back().second, true);
    if (!is_second_try && std::exchange(piece.is_stored, true))
      throw Damage("the piece " + hex(current) + " holds itself");
    const std::size_t waiting = pending.size();
    piece.children.clear();
    Term term = read_term(piece.text, [&](Digest child) {
      piece.children.push_back(child);
      const auto found = pieces_.find(child);
      if (found != pieces_.end() && !found->second.objects.empty())
        return found->second.objects.front();
      pending.emplace_back(child, false);
      return Term::nil();
    });
    if (pending.size() > waiting) continue;
    if ((current & text_bit) == 0) {
      term = fill_collection(term);
      collections_[current] = 0;
      last_collection_ = std::max(last_collection_, current);
    }
    piece.text = {};
    use(piece.children);
    remember(current, term);
  }
}

}  // namespace tenet::durable
