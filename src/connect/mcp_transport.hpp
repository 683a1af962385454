// One connection to an MCP server, on the loop's thread. Once it has broken, a new one is made.
#pragma once

#include "connect/network.hpp"

namespace tenet::connect {

class McpTransport {
 public:
  // It must not destroy the transport while that is calling it.
  struct Listener {
    std::function<void(const json::Value&)> on_message;
    // No further message can be sent. `on_end` is still called for those that were.
    std::function<void()> on_broken;
  };

  struct Ending {
    std::optional<Fault> fault{};  // Always set for a request, whose answer did not come.
    bool was_turned_away = false;  // Unread, because its session is over.
  };
  using OnEnd = std::function<void(Ending)>;

  virtual ~McpTransport() = default;

  // `on_end` is called once a notification is delivered, or a request can no longer be answered.
  // Abort a request when its answer has come.
  virtual Abort send(const json::Value& message, bool is_idempotent, OnEnd on_end) = 0;
  virtual void set_version(std::string_view /*version*/) {}
  // Tells the server that the session is over, then calls `closed`.
  virtual void close(std::function<void()> closed) = 0;
};

// Throws `std::system_error` if the command cannot be started.
std::shared_ptr<McpTransport> open_stdio(const McpServer& server, const Secrets& secrets,
                                         Loop& loop, McpTransport::Listener listener);
std::shared_ptr<McpTransport> open_streamable_http(const McpServer& server, const Secrets& secrets,
                                                   Network& network,
                                                   McpTransport::Listener listener);

}  // namespace tenet::connect
