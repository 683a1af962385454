#pragma once

#include <stdexcept>
#include <string>

namespace tenet::store {

// What a database, or the way to it, refused. The message never holds a password.
class StoreError : public std::runtime_error {
 public:
  enum class Kind {
    Refused,      // Trying again would fail the same way.
    Unavailable,  // A full disk, a lost connection, a busy database: it may pass.
    ReadOnly,     // So may this: some servers turn read-only when their disk is full.
    Damaged,
  };

  explicit StoreError(const std::string& message, Kind kind = Kind::Refused)
      : runtime_error(message), kind_(kind) {}

  Kind kind() const { return kind_; }
  bool may_retry() const { return kind_ == Kind::Unavailable || kind_ == Kind::ReadOnly; }

 private:
  Kind kind_;
};

}  // namespace tenet::store
