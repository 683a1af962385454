// The MCP tools: one for each declared belief and desire, and a few for looking and cancelling.
// Those that take the `Api` are for the world's thread.
#pragma once

#include "serve/signatures.hpp"

namespace tenet::serve {

struct Api;

// Long enough for most goals to end, and well within the time that clients allow a call.
inline constexpr std::chrono::seconds tool_patience{10};

class Tools {
 public:
  // What a call of a declared tool comes to.
  struct Order {
    std::string agent;
    bool is_goal;
    Value body;
  };

  // What the agents here declare, as plain data.
  static Value offers(Api& api);
  // Gives them the names that they keep until the next time.
  void adopt(const Value& offers);
  Value list() const;
  bool knows(const std::string& name) const;

  // These throw `json::Misfit` or `Refusal`, with the code `unknown_tool` if there is none.
  Result call(Api& api, const std::string& name, const Value& arguments);
  Order order_for(const std::string& name, Value arguments) const;
  // False if it is none of the fixed tools.
  static bool check_fixed(const std::string& name, const Value& arguments);
  static Result call_fixed(Api& api, const std::string& name, const Value& arguments);
  static bool only_reads(const std::string& name);

 private:
  std::map<std::string, Value> declared_;  // Agents that declare it alike share one.
};

}  // namespace tenet::serve
