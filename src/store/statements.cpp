#include "store/statements.hpp"

#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <array>

namespace tenet::store {
namespace {

using durable::Column;
using durable::Table;

// PostgreSQL cuts names at 63 bytes, and those of indexes are longer than their table's.
constexpr std::size_t max_name_bytes = 48;

std::string quoted_name(std::string_view name) {
  std::string text = "\"";
  for (const char byte : name) text.append(byte == '"' ? 2 : 1, byte);
  return text + '"';
}

class Wording {
 public:
  Wording(const Table& table, const std::string& sql_name, bool is_postgres)
      : table_(table),
        sql_name_(sql_name),
        name_(quoted_name(sql_name)),
        is_postgres_(is_postgres) {
    // Every table in PostgreSQL has these.
    std::vector<std::string> taken{"tableoid", "xmin", "cmin", "xmax", "cmax", "ctid"};
    for (const Column& column : table.columns) {
      taken.push_back(sql_name_for(column.name, taken));
      columns_.push_back(quoted_name(taken.back()));
    }
  }

  std::vector<std::string> create() const {
    const std::string columns = list(0, columns_.size(), [&](std::size_t place) {
      return fmt::format("{} {}{}", columns_[place], type_of(place),
                         place < table_.key_size ? " NOT NULL" : "");
    });
    std::vector<std::string> all;
    if (table_.key_size == 0 || is_postgres_) {
      all.push_back(fmt::format("CREATE TABLE {} ({})", name_, columns));
    } else {
      const bool is_row_id = table_.key_size == 1 && is(0, Column::Type::Integer);
      all.push_back(fmt::format("CREATE TABLE {} ({}, PRIMARY KEY ({})){}", name_, columns, key(),
                                is_row_id ? "" : " WITHOUT ROWID"));
    }
    if (is_postgres_) {
      // Without a primary key, a table that is published could not be changed otherwise.
      all.push_back(fmt::format("ALTER TABLE {} REPLICA IDENTITY FULL", name_));
      if (table_.key_size > 0)
        all.push_back(fmt::format("CREATE UNIQUE INDEX {} ON {} ({})",
                                  quoted_name("key_" + sql_name_), name_, key()));
    }
    for (const std::string& column : table_.indexed) {
      const std::size_t place = table_.position_of(column);
      all.push_back(fmt::format("CREATE INDEX {} ON {} ({})",
                                quoted_name(fmt::format("index{}_{}", place, sql_name_)), name_,
                                indexed(place, columns_[place])));
    }
    return all;
  }

  std::string drop() const { return "DROP TABLE " + name_; }

  std::string put() const {
    const std::size_t size = columns_.size();
    std::string sql = fmt::format("INSERT INTO {} ({}) VALUES ({})", name_,
                                  fmt::join(columns_, ", "), list(0, size, parameter));
    if (table_.key_size == 0) return sql;
    const std::string rest = list(table_.key_size, size, [&](std::size_t place) {
      return fmt::format("{0} = excluded.{0}", columns_[place]);
    });
    return fmt::format("{} ON CONFLICT ({}) DO {}", sql, key(),
                       rest.empty() ? "NOTHING" : "UPDATE SET " + rest);
  }

  std::string read(std::size_t count) const { return select(where(count, false), count); }
  std::string read_from() const { return select(fmt::format(" WHERE {} >= $1", columns_[0]), 0); }
  std::string read_each() const {
    return select(fmt::format(" WHERE {} = ANY(ARRAY(SELECT {} FROM unnest($1::text[]) AS wanted))",
                              indexed(0, columns_[0]), indexed(0, "wanted")),
                  0);
  }

  std::string erase(std::size_t count, bool is_below) const {
    return fmt::format("DELETE FROM {}{}", name_, where(count, is_below));
  }

 private:
  static std::string parameter(std::size_t place) { return fmt::format("${}", place + 1); }

  static std::string list(std::size_t begin, std::size_t end,
                          const std::function<std::string(std::size_t)>& item) {
    std::string text;
    for (std::size_t place = begin; place < end; ++place)
      text += (place == begin ? "" : ", ") + item(place);
    return text;
  }

  std::string select(const std::string& condition, std::size_t fixed) const {
    const std::string order =
        list(fixed, table_.key_size, [&](std::size_t place) { return columns_[place]; });
    return fmt::format("SELECT {} FROM {}{}{}{}", fmt::join(columns_, ", "), name_, condition,
                       order.empty() ? "" : " ORDER BY ", order);
  }

  bool is(std::size_t place, Column::Type type) const { return table_.columns[place].type == type; }

  std::string_view type_of(std::size_t place) const {
    constexpr std::array sqlite{"INTEGER", "REAL", "TEXT", "BOOLEAN"};
    constexpr std::array postgres{"BIGINT", "DOUBLE PRECISION", "TEXT COLLATE \"C\"", "BOOLEAN"};
    return (is_postgres_ ? postgres : sqlite)[static_cast<std::size_t>(table_.columns[place].type)];
  }

  // An entry of an index in PostgreSQL has at most 2,704 bytes, so long text goes in as its hash.
  std::string indexed(std::size_t place, const std::string& value) const {
    if (!is_postgres_ || !is(place, Column::Type::Text)) return value;
    return fmt::format(
        R"((CASE WHEN octet_length({0}::text) < 64 THEN {0}::text )"
        R"(ELSE encode(sha256(replace({0}::text, E'\\', E'\\\\')::bytea), 'hex') END))",
        value);
  }

  std::string key() const {
    return list(0, table_.key_size,
                [&](std::size_t place) { return indexed(place, columns_[place]); });
  }

  std::string where(std::size_t count, bool is_below) const {
    std::string sql;
    for (std::size_t place = 0; place < count; ++place) {
      sql += place == 0 ? " WHERE " : " AND ";
      sql += is_below && place + 1 == count
                 ? fmt::format("{} < {}", columns_[place], parameter(place))
                 : fmt::format("{} = {}", indexed(place, columns_[place]),
                               indexed(place, parameter(place)));
    }
    return sql;
  }

  const Table& table_;
  std::string sql_name_;
  std::string name_;
  bool is_postgres_;
  std::vector<std::string> columns_;
};

}  // namespace

std::string sql_name_for(std::string_view wanted, std::span<const std::string> taken) {
  std::size_t size = std::min(wanted.size(), max_name_bytes);
  while (size > 0 && size < wanted.size() && (wanted[size] & 0xC0) == 0x80) --size;
  std::string stem(size == 0 ? "_" : wanted.substr(0, size));
  std::ranges::replace(stem, '\0', '_');

  std::string name = stem;
  // SQLite ignores case.
  const auto is_alike = [&](const std::string& other) {
    return strcasecmp(name.c_str(), other.c_str()) == 0;
  };
  for (int number = 2; std::ranges::any_of(taken, is_alike); ++number)
    name = fmt::format("{}_{}", stem, number);
  return name;
}

Statements::Statements(const Table& table, const std::string& sql_name, bool is_postgres) {
  const Wording wording(table, sql_name, is_postgres);
  create = wording.create();
  drop = wording.drop();
  put = wording.put();
  read_from = wording.read_from();
  read_each = wording.read_each();
  for (std::size_t count = 0; count <= table.key_size; ++count) {
    read.push_back(wording.read(count));
    erase.push_back(wording.erase(count, false));
    erase_below.push_back(wording.erase(count, true));
  }
}

}  // namespace tenet::store
