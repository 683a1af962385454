// From the rows of a query to the JSON that an action's `out` arguments and `yields` are read from.
#pragma once

#include "connect/connector.hpp"
#include "connect/sql_pool.hpp"

namespace tenet::connect {

// It holds no term, so any thread may use it.
class SqlReply {
 public:
  explicit SqlReply(const Call& call);

  // An object with "out", for the `out` arguments, and "rows". Throws `Fault`.
  Answer operator()(const SqlResult& result) const;

 private:
  // An argument or field that a column fills.
  struct Slot {
    explicit Slot(const Parameter& parameter);

    std::string name;
    bool is_optional;
    store::ResultColumn::Holds holds = store::ResultColumn::Holds::Plain;
  };
  using Slots = std::vector<Slot>;

  static json::Value object_for(const Slots& slots, const SqlResult& result,
                                const store::Values& row);
  json::Value outputs_in(const SqlResult& result) const;

  Slots outputs_;
  Slots blanks_;
  // If the only `out` argument is a record or a list: the fields of a row.
  Slots fields_;
  bool has_records_ = false;
  bool has_list_ = false;
  bool yields_;
};

}  // namespace tenet::connect
