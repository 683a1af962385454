#include "durable/dossier.hpp"

#include "durable/damage.hpp"

namespace tenet::durable {
namespace {

constexpr std::string_view seal_mark = " //";
constexpr std::size_t seal_length = 8;
constexpr std::size_t longest_key = 200;
constexpr std::string_view piece_kind = "piece";

std::uint64_t seal_of(Digest content) { return content >> 32; }

std::string with_seal(std::string text, Digest content) {
  text += seal_mark;
  append_hex(text, seal_of(content), seal_length);
  return text;
}

}  // namespace

std::string sealed(std::string text) {
  const Digest content = digest(text);
  return with_seal(std::move(text), content);
}

std::string_view unsealed(const Value& state) {
  const std::string_view all = text_in(state);
  const std::string_view text =
      all.substr(0, all.size() - std::min(all.size(), seal_mark.size() + seal_length));
  if (all.substr(text.size()) != with_seal("", digest(text)))
    throw Damage("a row does not match its check sum");
  return text;
}

const std::string& text_in(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  throw Damage("a column has no text");
}

std::int64_t integer_in(const Value& value) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return *integer;
  throw Damage("a column has no integer");
}

std::string key_for(const Term& term) {
  std::string text = notation_of(term);
  return text.size() <= longest_key ? text : hex(digest(text));
}

Digest Dossier::name_of(const Table& table, std::span<const Value> key) {
  Digest name = digest(table.name);
  for (const Value& part : key) {
    const auto* number = std::get_if<std::int64_t>(&part);
    name = digest("\n", number != nullptr
                            ? digest({reinterpret_cast<const char*>(number), sizeof(*number)}, name)
                            : digest(text_in(part), name));
  }
  return name;
}

void Dossier::put(Changes& changes, const Table& table, Values key, Passage state,
                  const std::function<void(Values&)>& columns) {
  const Digest name = name_of(table, key);
  const Digest content = digest(state.text);
  if (doubted_) doubted_->erase(name);
  if (std::exchange(contents_[name], content) == content) return;
  keep_pieces(name, std::move(state.pieces));
  Values& row = changes.emplace_back(Change{Change::Kind::Put, &table}).values;
  row.reserve(table.columns.size());
  row.emplace_back(owner);
  std::ranges::move(key, std::back_inserter(row));
  if (columns) columns(row);
  row.emplace_back(with_seal(std::move(state.text), content));
}

void Dossier::erase(Changes& changes, const Table& table, Values key) {
  const Digest name = name_of(table, key);
  if (contents_.erase(name) == 0) return;
  keep_pieces(name, {});
  key.insert(key.begin(), owner);
  changes.push_back({Change::Kind::Erase, &table, std::move(key)});
}

void Dossier::keep_pieces(const Table& table, std::span<const Value> key,
                          std::vector<Digest> used) {
  if (!used.empty() || !used_.empty()) keep_pieces(name_of(table, key), std::move(used));
}

void Dossier::keep_pieces(Digest row, std::vector<Digest> used) {
  pieces.use(used);
  if (const auto before = used_.find(row); before != used_.end()) {
    pieces.release(before->second);
    used_.erase(before);
  }
  if (!used.empty()) used_.emplace(row, std::move(used));
}

void Dossier::settle(Changes& changes) {
  if (auto unclaimed = std::exchange(doubted_, std::nullopt))
    for (auto& [name, row] : *unclaimed) erase(changes, *row.first, std::move(row.second));
  const Table* const parts = &schema().parts;
  const std::string kind(piece_kind);
  pieces.settle(
      [&](Digest id, std::string text) {
        changes.push_back(
            {Change::Kind::Put, parts, {owner, kind, hex(id), sealed(std::move(text))}});
      },
      [&](Digest id) { changes.push_back({Change::Kind::Erase, parts, {owner, kind, hex(id)}}); });
}

Term Dossier::read_state(const Table& table, const Values& row) {
  const std::string_view text = unsealed(row.back());
  const auto key = std::span(row).subspan(1, table.key_size - 1);
  const Digest name = name_of(table, key);
  if (doubted_) doubted_->try_emplace(name, &table, Values(key.begin(), key.end()));
  std::vector<Digest> used;
  Term state = pieces.read(text, used);
  contents_[name] = digest(text);
  keep_pieces(name, std::move(used));
  return state;
}

Dossier::Parts Dossier::read_parts(const ReadRows& read) {
  const Table& table = schema().parts;
  const std::vector<Values> rows = read(table, {owner});
  for (const Values& row : rows)
    if (text_in(row[1]) == piece_kind)
      pieces.offer(from_hex(text_in(row[2])), std::string(unsealed(row.back())));
  Parts parts;
  for (const Values& row : rows)
    if (text_in(row[1]) != piece_kind) parts[text_in(row[1])].push_back(read_state(table, row));
  return parts;
}

}  // namespace tenet::durable
