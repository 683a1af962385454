#pragma once

#include <chrono>
#include <functional>
#include <nlohmann/json.hpp>

#include "json/value.hpp"

namespace tenet::serve {

using json::Value;

// What an operation gives: its answer, or what has still to be done to get it. HTTP and MCP share
// the operations, and differ in how they put the answer.
struct Result {
  Value value{};

  // The rest gives this agent an input. It may have to wait until a long query is through.
  std::string agent{};
  std::function<Result()> change{};

  // The answer is the status of this goal, once that has ended or this long has passed.
  std::string goal{};
  std::chrono::milliseconds patience{};

  // The rest is slow, and needs nothing of the world.
  std::function<Value()> aside{};
};

}  // namespace tenet::serve
