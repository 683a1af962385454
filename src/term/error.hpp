#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace tenet {

// A fault in the running program. It fails one step, whose failure event carries `error(id)`.
class StepError : public std::runtime_error {
 public:
  StepError(std::string_view id, const std::string& message) : runtime_error(message), id_(id) {}

  std::string_view id() const { return id_; }
  // Past a limit, a query must not just count as false and carry on.
  bool is_limit() const { return id_.ends_with("_limit") || id_ == "cyclic_term"; }

 private:
  std::string id_;
};

}  // namespace tenet
