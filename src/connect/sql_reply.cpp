#include "connect/sql_reply.hpp"

#include <fmt/core.h>
#include <utf8cpp/utf8.h>

#include <nlohmann/json.hpp>

#include "connect/outcome.hpp"
#include "json/mapping.hpp"

namespace tenet::connect {
namespace {

using Holds = store::ResultColumn::Holds;

const Type& without_optional(const Type& type) {
  return type.kind == Type::Kind::Optional ? without_optional(*type.element) : type;
}

json::Value cell_as_json(const store::Value& value, Holds holds, const std::string& column) {
  if (const auto* whole = std::get_if<std::int64_t>(&value))
    return holds == Holds::Truth && (*whole == 0 || *whole == 1) ? json::Value(*whole == 1)
                                                                 : json::Value(*whole);
  if (const auto* real = std::get_if<double>(&value)) return *real;
  const auto* text = std::get_if<std::string>(&value);
  if (text == nullptr) return nullptr;
  if (!utf8::is_valid(*text))
    throw Fault{"wrong_type", fmt::format("the column {} holds bytes that are not UTF-8", column)};
  try {
    return holds == Holds::Json ? json::parse(*text) : json::Value(*text);
  } catch (const json::Misfit& misfit) {
    throw Fault{"wrong_type", fmt::format("the column {}: {}", column, misfit.what())};
  }
}

}  // namespace

// SQLite has no types for these, so it is the argument's type that tells.
SqlReply::Slot::Slot(const Parameter& parameter)
    : name(parameter.name), is_optional(parameter.type.kind == Type::Kind::Optional) {
  const Type::Kind kind = without_optional(parameter.type).kind;
  if (kind == Type::Kind::Bool) holds = Holds::Truth;
  if (kind == Type::Kind::List || kind == Type::Kind::Record) holds = Holds::Json;
}

SqlReply::SqlReply(const Call& call) : yields_(static_cast<bool>(call.errand->yields)) {
  for (const Parameter& blank : blanks_of(*call.errand)) blanks_.emplace_back(blank);
  const Parameter* last = nullptr;
  for (const Parameter& parameter : call.declaration().parameters)
    if (parameter.is_out) outputs_.emplace_back(*(last = &parameter));
  if (outputs_.size() != 1) return;

  const Type& type = without_optional(last->type);
  has_list_ = type.kind == Type::Kind::List;
  const Type& item = has_list_ ? *type.element : type;
  has_records_ = item.kind == Type::Kind::Record;
  if (has_records_) {
    for (const Parameter& field : *item.fields) fields_.emplace_back(field);
  } else {
    fields_.emplace_back(Parameter{.name = last->name, .type = item});
  }
}

Answer SqlReply::operator()(const SqlResult& result) const {
  json::Value rows = json::Value::array();
  if (yields_)
    for (const store::Values& row : result.rows) rows.push_back(object_for(blanks_, result, row));
  return Answer::of(json::Value{{"out", outputs_in(result)}, {"rows", std::move(rows)}});
}

json::Value SqlReply::object_for(const Slots& slots, const SqlResult& result,
                                 const store::Values& row) {
  json::Value object = json::Value::object();
  // A lone column needs no name: count(*) is as good as any.
  const bool is_alone = slots.size() == 1 && row.size() == 1;
  for (std::size_t place = 0; place < row.size(); ++place) {
    const store::ResultColumn& column = result.columns[place];
    const auto slot = std::ranges::find_if(slots, [&](const Slot& each) {
      return is_alone || json::same_name(each.name, column.name);
    });
    const Holds holds =
        slot != slots.end() && slot->holds != Holds::Plain ? slot->holds : column.holds;
    object[column.name] = cell_as_json(row[place], holds, column.name);
    if (is_alone) object[slot->name] = json::Value(object[column.name]);
  }
  return object;
}

json::Value SqlReply::outputs_in(const SqlResult& result) const {
  if (outputs_.empty()) return json::Value::object();
  const std::string& name = outputs_[0].name;
  const bool is_named = std::ranges::any_of(result.columns, [&](const store::ResultColumn& column) {
    return json::same_name(column.name, name);
  });
  if (has_list_ && !is_named) {
    json::Value items = json::Value::array();
    for (const store::Values& row : result.rows) {
      json::Value item = object_for(fields_, result, row);
      items.push_back(std::move(has_records_ || row.size() > 1 ? item : item[name]));
    }
    return {{name, std::move(items)}};
  }
  if (result.rows.empty()) {
    if (!std::ranges::all_of(outputs_, &Slot::is_optional))
      throw Fault{"no_rows", "the query gave no row"};
    json::Value nothing;
    for (const Slot& output : outputs_) nothing[output.name] = nullptr;
    return nothing;
  }
  if (has_records_ && !is_named) return {{name, object_for(fields_, result, result.rows[0])}};
  return object_for(outputs_, result, result.rows[0]);
}

}  // namespace tenet::connect
