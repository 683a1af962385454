// A connection to a database of either kind. Stores and `via sql` actions both speak through it.
#pragma once

#include <functional>
#include <span>

#include "durable/rows.hpp"
#include "store/error.hpp"

namespace tenet::store {

using durable::Value;
using durable::Values;

struct ResultColumn {
  // What its values stand for: a truth comes as 0 or 1, and JSON as text.
  enum class Holds : std::uint8_t { Plain, Truth, Json };

  std::string name;
  Holds holds = Holds::Plain;
};

// A statement names its parameters $1, $2 and so on, and is prepared when it is first seen. Every
// function throws `StoreError`. One thread at a time may use a connection.
class Connection {
 public:
  // It must not use the connection. If it throws, `abandon` is due.
  using Visitor = std::function<void(Values&)>;

  Connection() = default;
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  virtual ~Connection() = default;

  // Need not wait for the outcome: a failure may be thrown by any later call, up to `settle`.
  virtual void send(const std::string& sql, std::span<const Value> parameters) = 0;
  // Waits for all that was sent.
  virtual void settle() = 0;
  // Settles, and gives each row as it arrives. `columns` is filled before the first.
  virtual void query(const std::string& sql, std::span<const Value> parameters,
                     const Visitor& visit, std::vector<ResultColumn>* columns) = 0;
  // For when tables have changed.
  virtual void forget_statements() = 0;
  // After a failure: rolls back whatever is open. A connection that cannot is lost.
  virtual void abandon() noexcept = 0;
  virtual bool is_lost() = 0;

  void run(const std::string& sql) {
    send(sql, {});
    settle();
  }
  // The first value of the last row, or null.
  Value value_of(const std::string& sql, const Values& parameters = {}) {
    Value value;
    query(sql, parameters, [&](Values& row) { value = std::move(row.front()); }, nullptr);
    return value;
  }

  // If set, it is asked every few milliseconds, and true makes the running statement fail.
  std::function<bool()> should_stop;
};

}  // namespace tenet::store
