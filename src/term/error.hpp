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

 private:
  std::string id_;
};

}  // namespace tenet
