// The rows that a store holds for one agent, or for the world, as far as it takes to know which
// have changed and which pieces they keep.
#pragma once

#include "durable/form.hpp"
#include "durable/schema.hpp"

namespace tenet::durable {

using Changes = std::vector<Change>;
// The rows whose key begins with these values, in the order of their keys.
using ReadRows = std::function<std::vector<Values>(const Table&, const Values&)>;

// The state of a row ends in a check sum, since a database does not notice a changed byte.
std::string sealed(std::string text);
// Throws `Damage`.
std::string_view unsealed(const Value& state);
// These too.
const std::string& text_in(const Value& value);
std::int64_t integer_in(const Value& value);

// A short key for a term.
std::string key_for(const Term& term);

class Dossier {
 public:
  // The world's is empty.
  explicit Dossier(std::string name) : owner(std::move(name)) {}

  // `key` leaves out the owner, who comes first in each row. `columns` is only called if the state
  // has changed, and adds those between the key and the state.
  void put(Changes& changes, const Table& table, Values key, Passage state,
           const std::function<void(Values&)>& columns = {});
  void erase(Changes& changes, const Table& table, Values key);
  // A row among the parts, which has `key` as a field. It is erased unless it `exists`.
  template <class Key, class Describe>
  void put_part(Changes& changes, std::string kind, std::string name, Key key, bool exists,
                Describe describe) {
    Values row{std::move(kind), std::move(name)};
    if (!exists) return erase(changes, schema().parts, std::move(row));
    put(changes, schema().parts, std::move(row), Form::write(&pieces, [&](Form& form) {
          form.field("key", key);
          describe(form);
        }));
  }
  // The row is written when it is next put, even if its state is the same.
  void forget(const Table& table, const Values& key) { contents_[name_of(table, key)] = 0; }
  // For rows whose changes are known exactly, such as beliefs.
  void keep_pieces(const Table& table, std::span<const Value> key, std::vector<Digest> used);
  // After the last change of a commit.
  void settle(Changes& changes);

  // Reading. This must come first, since it has the pieces. It gives the states by kind.
  using Parts = std::unordered_map<std::string, std::vector<Term>>;
  Parts read_parts(const ReadRows& read);
  Term read_state(const Table& table, const Values& row);
  // Each row read from now on is erased by the next `settle`, unless it has been put again.
  void doubt_rows() { doubted_.emplace(); }

  std::string owner;
  Pieces pieces;

 private:
  static Digest name_of(const Table& table, std::span<const Value> key);
  void keep_pieces(Digest row, std::vector<Digest> used);

  boost::unordered_flat_map<Digest, Digest> contents_;
  boost::unordered_flat_map<Digest, std::vector<Digest>> used_;
  std::optional<std::unordered_map<Digest, std::pair<const Table*, Values>>> doubted_;
};

}  // namespace tenet::durable
