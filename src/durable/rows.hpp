// What passes between a world and a store: rows of tables. A store knows nothing of their meaning.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace tenet::durable {

// A boolean is the integer 0 or 1.
using Value = std::variant<std::monostate, std::int64_t, double, std::string>;
using Values = std::vector<Value>;

struct Column {
  enum class Type : std::uint8_t { Integer, Real, Text, Boolean };

  bool operator==(const Column&) const = default;

  std::string name;
  Type type = Type::Text;
};

struct Table {
  bool operator==(const Table&) const = default;

  // Throws `std::out_of_range` if there is no such column.
  std::size_t position_of(std::string_view column) const;

  std::string name;
  std::vector<Column> columns;
  std::size_t key_size = 1;            // The first columns are the key. They are never null.
  std::vector<std::string> indexed{};  // Columns that have an index each.
};

// The changes of a commit are made in order.
struct Change {
  enum class Kind : std::uint8_t {
    Put,         // `values` is a whole row, which replaces any with its key.
    Erase,       // Every row whose key begins with `values`, which may be empty.
    EraseBelow,  // As `Erase` for all but the last value, and with a lesser one in its place.
    Create,      // Makes the table, empty, in place of any of its name.
    Drop,        // Removes the table, if it is there.
  };

  Kind kind = Kind::Put;
  const Table* table = nullptr;
  Values values{};
};

class Archive {
 public:
  // Visits the rows whose key begins with `prefix`. Those that differ only in integer columns of
  // the key come in the order of these. `visit` must not use the archive.
  virtual void read(const Table& table, std::span<const Value> prefix,
                    const std::function<void(std::span<const Value>)>& visit) = 0;
  // Visits the rows whose first column is `least` or more.
  virtual void read_from(const Table& table, const Value& least,
                         const std::function<void(std::span<const Value>)>& visit) {
    read(table, {}, [&](std::span<const Value> row) {
      if (row.front() >= least) visit(row);
    });
  }

 protected:
  ~Archive() = default;
};

}  // namespace tenet::durable
