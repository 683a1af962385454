#pragma once

#include <stdexcept>

namespace tenet::durable {

// What was read from a store is not something that could have been written to it.
class Damage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace tenet::durable
