// MCP's stdio transport: a message on each line, to and from a subprocess.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "connect/line_process.hpp"
#include "connect/mcp_transport.hpp"

namespace tenet::connect {
namespace {

constexpr std::size_t kept_log_bytes = 1 << 16;
constexpr std::size_t shown_log_bytes = 380;
constexpr std::chrono::milliseconds time_to_exit{500};

class StdioTransport final : public McpTransport {
 public:
  StdioTransport(const McpServer& server, const Secrets& secrets, Loop& loop, Listener listener)
      : server_(server),
        secrets_(secrets),
        loop_(loop),
        listener_(std::move(listener)),
        process_(server, server.max_reply_bytes, loop,
                 {[this](std::string_view line) { read_message(line); },
                  [this](std::string_view piece) { keep_in_log(piece); },
                  [this](LineProcess::End how) { break_off(how); }}) {}

  Abort send(const json::Value& message, bool /*is_idempotent*/, OnEnd on_end) override {
    if (!process_.is_running()) return [] { return false; };
    const std::uint64_t start = process_.send(json::write(message));
    if (message.contains("id") && message.contains("method")) {
      open_.emplace(start, std::move(on_end));
    } else if (on_end) {
      loop_.post([on_end = std::move(on_end)] { on_end({}); });
    }
    // What is queued will be written, so an abort cannot hold it back.
    return [this, start] {
      open_.erase(start);
      return true;
    };
  }

  void close(std::function<void()> closed) override {
    if (!process_.is_running()) return closed();
    on_closed_ = std::move(closed);
    process_.close(time_to_exit);
  }

 private:
  void keep_in_log(std::string_view piece) {
    log_ += piece;
    if (log_.size() > 2 * kept_log_bytes) log_.erase(0, log_.size() - kept_log_bytes);
  }

  void read_message(std::string_view text) {
    const Answer line = Answer::of_text(std::string(text));
    // Some servers log to the wrong stream.
    line.value->is_structured() ? listener_.on_message(*line.value)
                                : keep_in_log(json::excerpt(scrubbed(*line.text)) + '\n');
  }

  std::string scrubbed(std::string text) const {
    secrets_.scrub(text);
    return text;
  }

  void break_off(LineProcess::End how) {
    const bool is_too_long = how == LineProcess::End::LineTooLong;
    const std::string what = is_too_long ? fmt::format("wrote more than its max_reply_bytes of {}",
                                                       server_.max_reply_bytes)
                                         : (how == LineProcess::End::Hung ? "hung" : "exited");
    log_ = scrubbed(log_);
    const std::string last_words =
        quote(log_.substr(log_.size() - std::min(log_.size(), shown_log_bytes)), secrets_);
    const std::string message = fmt::format("{} {}{}{}", server_.name, what,
                                            last_words.empty() ? "" : ", after: ", last_words);
    listener_.on_broken();
    while (!open_.empty()) {
      const auto request = open_.extract(open_.begin());
      request.mapped()({Fault{is_too_long ? "reply_too_large" : "unreachable", message,
                              request.key() < process_.bytes_written()}});
    }
    if (on_closed_) on_closed_();
  }

  const McpServer& server_;
  const Secrets& secrets_;
  Loop& loop_;
  Listener listener_;
  std::string log_;
  std::map<std::uint64_t, OnEnd> open_;  // Requests, by where they start in the input.
  std::function<void()> on_closed_;
  LineProcess process_;
};

}  // namespace

std::shared_ptr<McpTransport> open_stdio(const McpServer& server, const Secrets& secrets,
                                         Loop& loop, McpTransport::Listener listener) {
  return std::make_shared<StdioTransport>(server, secrets, loop, std::move(listener));
}

}  // namespace tenet::connect
