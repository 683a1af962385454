#include "store/transfer.hpp"

#include <fmt/core.h>
#include <utf8cpp/utf8.h>

#include <cmath>
#include <istream>
#include <map>
#include <nlohmann/json.hpp>

#include "durable/schema.hpp"
#include "store/checksum.hpp"
#include "store/table_json.hpp"

namespace tenet::store {
namespace {

using durable::Change;
using durable::Column;
using durable::Table;
using durable::Value;
using Bytes = std::vector<std::uint8_t>;  // For text that is not UTF-8.
using Line = nlohmann::ordered_json;

// No line of an export is nested further than a column in the list of a table's.
constexpr int max_line_depth = 3;

Line field_of(const Value& value, Column::Type type) {
  if (const auto* text = std::get_if<std::string>(&value))
    return utf8::is_valid(*text) ? Line(*text) : Line(Bytes(text->begin(), text->end()));
  if (const auto* whole = std::get_if<std::int64_t>(&value))
    return type == Column::Type::Boolean ? Line(*whole != 0) : Line(*whole);
  const auto* real = std::get_if<double>(&value);
  if (real == nullptr) return nullptr;
  if (std::isnan(*real)) return "NaN";
  return std::isinf(*real) ? Line(*real > 0 ? "Infinity" : "-Infinity") : Line(*real);
}

std::optional<Value> value_of(const Line& field, Column::Type type) {
  if (field.is_null()) return std::make_optional<Value>();
  if (type == Column::Type::Text && field.is_string()) return field.get<std::string>();
  const auto is_byte = [](const Line& item) { return item.is_number_unsigned() && item < 256; };
  if (type == Column::Type::Text && field.is_array() && std::ranges::all_of(field, is_byte)) {
    const auto bytes = field.get<Bytes>();
    return std::string(bytes.begin(), bytes.end());
  }
  if (type == Column::Type::Boolean && field.is_boolean()) return field.get<bool>() ? 1 : 0;
  if (type == Column::Type::Integer && field.is_number_integer() &&
      (!field.is_number_unsigned() || field.get<std::int64_t>() >= 0))
    return field.get<std::int64_t>();
  if (type != Column::Type::Real) return std::nullopt;
  if (field.is_number()) return field.get<double>();
  for (const double real : {std::nan(""), HUGE_VAL, -HUGE_VAL})
    if (field == field_of(real, type)) return real;
  return std::nullopt;
}

// With its checksum, which is of the values, and so survives a change of layout.
Line line_of(const Table& table, std::span<const Value> row) {
  Line fields = Line::object();
  for (std::size_t place = 0; const Column& column : table.columns)
    fields[column.name] = field_of(row[place++], column.type);
  std::string check = fmt::format("{:08x}", checksum(table.name + fields.dump()));
  return {{"in", table.name}, {"row", std::move(fields)}, {"check", std::move(check)}};
}

class Importer {
 public:
  // What is wrong with a line.
  using Flaw = std::invalid_argument;

  explicit Importer(const Store::Changer& apply) : apply_(apply) {}

  void take(const std::string& text) {
    const auto limit_depth = [](int depth, auto /*event*/, const Line& /*parsed*/) {
      if (depth > max_line_depth) throw Flaw("it is nested too deeply");
      return true;
    };
    const Line line = Line::parse(text, limit_depth, false);
    if (!has_begun_) return begin(line);
    if (!line.is_object()) throw Flaw("it is damaged or cut off");
    if (has_ended_) throw Flaw("it comes after the end of the export");
    if (line.contains("in")) return put(line);
    if (line.contains("table")) return create(line);
    if (!line.contains("rows")) throw Flaw("it is no table, row or end of an export");
    if (line["rows"] != rows_)
      throw Flaw(fmt::format("it counts {} rows, but there are {}", line["rows"].dump(), rows_));
    has_ended_ = true;
  }

  bool has_ended() const { return has_ended_; }
  std::uint64_t rows() const { return rows_; }

 private:
  void begin(const Line& line) {
    if (!line.is_object() || line.value("tenet", Line()) != "export")
      throw Flaw("it is not what 'tenet export' writes");
    if (const Line format = line.value("format", Line()); format != durable::format_version)
      throw Flaw(fmt::format("it has format {}, and this Tenet reads format {}", format.dump(),
                             durable::format_version));
    has_begun_ = true;
  }

  void create(const Line& line) {
    Table table;
    try {
      table = table_from_json(line);
    } catch (const StoreError& error) {
      throw Flaw(error.what());
    }
    const bool is_fixed = std::ranges::any_of(durable::schema().tables(),
                                              [&](const Table* each) { return *each == table; });
    if (!is_fixed && !table.name.starts_with(durable::shared_prefix))
      throw Flaw("a store has no such table");
    const auto [place, is_new] = tables_.try_emplace(table.name, table);
    if (!is_new) throw Flaw("the table is defined twice");
    if (!is_fixed) apply_({Change::Kind::Create, &place->second});
  }

  void put(const Line& line) {
    const auto known = line["in"].is_string() ? tables_.find(line["in"]) : tables_.end();
    if (known == tables_.end()) throw Flaw("no line before it defines its table");
    const Table& table = known->second;
    const auto fields = line.find("row");
    if (fields == line.end() || fields->size() != table.columns.size())
      throw Flaw("its row does not have the columns of its table");

    Change change{Change::Kind::Put, &table};
    for (const Column& column : table.columns) {
      const auto field = fields->find(column.name);
      auto value = field != fields->end() ? value_of(*field, column.type) : std::nullopt;
      if (!value || (field->is_null() && change.values.size() < table.key_size))
        throw Flaw(fmt::format("its {} is missing or of the wrong type", Line(column.name).dump()));
      change.values.push_back(std::move(*value));
    }
    if (line.size() > 2 && line.value("check", Line()) != line_of(table, change.values)["check"])
      throw Flaw(R"(it does not match its "check"; if it was changed on purpose, remove that)");
    apply_(change);
    ++rows_;
  }

  const Store::Changer& apply_;
  std::map<std::string, Table> tables_;
  std::uint64_t rows_ = 0;
  bool has_begun_ = false;
  bool has_ended_ = false;
};

}  // namespace

std::uint64_t export_store(Store& store, std::ostream& out) {
  std::uint64_t rows = 0;
  out << export_opening << R"("format":)" << durable::format_version << "}\n";
  for (const Table& table : store.tables()) {
    out << table_to_json(table).dump() << '\n';
    store.read(table, {}, [&](std::span<const Value> row) {
      if (out) out << line_of(table, row).dump() << '\n';
      ++rows;
    });
  }
  out << Line{{"rows", rows}}.dump() << '\n';
  return rows;
}

std::uint64_t import_store(Store& store, std::istream& in, std::string_view name) {
  if (!store.is_empty())
    throw StoreError(fmt::format("cannot import into {}: it is not empty", store.name()));
  std::uint64_t rows = 0;
  std::size_t number = 0;
  try {
    store.import([&](const Store::Changer& apply) {
      Importer importer(apply);
      for (std::string text; std::getline(in, text);) {
        ++number;
        if (text.find_first_not_of(" \t\r") != std::string::npos) importer.take(text);
      }
      ++number;
      if (in.bad()) throw Importer::Flaw("it cannot be read");
      if (!importer.has_ended()) throw Importer::Flaw("the file is cut off here");
      rows = importer.rows();
    });
  } catch (const Importer::Flaw& flaw) {
    throw StoreError(fmt::format("{}:{}: {}; nothing was imported", name, number, flaw.what()),
                     StoreError::Kind::Damaged);
  }
  return rows;
}

}  // namespace tenet::store
