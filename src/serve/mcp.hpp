// The server's side of the Model Context Protocol, whatever carries it. It keeps no sessions, so a
// client goes on after a restart. All of this is for the network's thread.
#pragma once

#include "serve/dispatcher.hpp"

namespace tenet::serve {

struct Api;

struct McpReply {
  std::string text;         // Empty if nothing was asked.
  bool is_refusal = false;  // What came was no message of the protocol.
};

// Throws `Refusal`.
void check_mcp_version(std::string_view version);

// `text` is one message, or a batch. `keyed` has the Idempotency-Key that came with it.
void receive_mcp(Api& api, std::string_view text, const Job& keyed,
                 std::function<void(const McpReply&)> reply);

McpReply refuse_mcp(int code, std::string_view message);

}  // namespace tenet::serve
