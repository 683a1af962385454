// A client of one Model Context Protocol server. It opens a session when it is first asked, and a
// new one whenever that has broken.
#pragma once

#include "connect/mcp_transport.hpp"

namespace tenet::connect {

class McpClient {
 public:
  McpClient(const McpServer& server, const Secrets& secrets, Network& network);

  // From any thread. The answer's value is the `result`.
  Connector::Cancel request(std::string_view method, json::Value parameters, bool is_idempotent,
                            Terms terms, Done done);
  // From another thread than the loop's. Waits, briefly, for the server to end the session.
  void close();

 private:
  struct Request;
  struct Session;
  using RequestPointer = std::shared_ptr<Request>;
  using SessionPointer = std::shared_ptr<Session>;

  RequestPointer make_request(std::string_view method, json::Value parameters, bool is_idempotent);
  void dispatch(const RequestPointer& request);
  void send(const RequestPointer& request, const SessionPointer& session);
  bool abort(Request& request);
  void answer(std::int64_t id, Answer answer);
  void open();
  void complete_opening(const SessionPointer& session, const Answer& answer);
  void fail_opening(Fault fault);
  void retire_session();
  void receive(Session& session, const json::Value& message);

  const McpServer& server_;
  const Secrets& secrets_;
  Network& network_;
  Gate gate_;
  SessionPointer session_;
  std::map<std::int64_t, RequestPointer> requests_;  // Those not yet sent have no session.
  std::atomic<std::int64_t> last_id_ = 0;
  Loop::Alarm opening_alarm_{};
};

}  // namespace tenet::connect
