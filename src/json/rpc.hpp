// What the client and the server of the Model Context Protocol both speak.
#pragma once

#include <array>
#include <nlohmann/json.hpp>
#include <string_view>

#include "json/value.hpp"

namespace tenet::json::rpc {

// The error codes of JSON-RPC 2.0.
inline constexpr int parse_error = -32700;
inline constexpr int invalid_request = -32600;
inline constexpr int method_not_found = -32601;
inline constexpr int invalid_params = -32602;
inline constexpr int internal_error = -32603;

// Newest first.
inline constexpr std::array<std::string_view, 4> mcp_versions{"2025-11-25", "2025-06-18",
                                                              "2025-03-26", "2024-11-05"};

inline Value success(const Value& id, Value result) {
  return {{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}};
}

inline Value failure(const Value& id, int code, std::string_view message) {
  return {{"jsonrpc", "2.0"}, {"id", id}, {"error", {{"code", code}, {"message", message}}}};
}

}  // namespace tenet::json::rpc
