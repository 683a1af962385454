// MCP's stdio transport: a message on each line, to and from a subprocess.
#include <fmt/format.h>
#include <sys/epoll.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "connect/mcp_transport.hpp"
#include "connect/subprocess.hpp"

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
        process_(std::in_place, server.command, server.environment, server.folder) {
    loop.watch(process_->output.get(), EPOLLIN, [this](auto /*events*/) { read_messages(); });
    loop.watch(process_->errors.get(), EPOLLIN, [this](auto /*events*/) { read_log(); });
  }
  StdioTransport(const StdioTransport&) = delete;
  StdioTransport& operator=(const StdioTransport&) = delete;
  ~StdioTransport() override { end_process(); }

  Abort send(const json::Value& message, bool /*is_idempotent*/, OnEnd on_end) override {
    if (!process_) return [] { return false; };
    const std::uint64_t start = written_ + unwritten_.size();
    unwritten_ += json::write(message) + '\n';
    loop_.watch(process_->input.get(), EPOLLOUT, [this](auto /*events*/) { write_some(); });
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

  // The end of its input asks it to exit.
  void close(std::function<void()> closed) override {
    if (!process_) return closed();
    on_closed_ = std::move(closed);
    write_some();
    loop_.unwatch(process_->input.get());
    process_->input = {};
    alarm_ = loop_.set_alarm(now() + time_to_exit, [this] {
      process_->signal(SIGTERM);
      alarm_ = loop_.set_alarm(now() + time_to_exit, [this] { break_off("unreachable", "hung"); });
    });
  }

 private:
  void write_some() {
    const ssize_t count = write(process_->input.get(), unwritten_.data(), unwritten_.size());
    if (count > 0) {
      unwritten_.erase(0, count);
      written_ += count;
    }
    // If it has gone, the end of its output says so.
    if (unwritten_.empty() || (count < 0 && errno != EAGAIN)) loop_.unwatch(process_->input.get());
  }

  // False at the end.
  static bool read_into(std::string& text, const Descriptor& from) {
    std::array<char, 1 << 16> buffer;  // NOLINT(*-member-init)
    const ssize_t count = read(from.get(), buffer.data(), buffer.size());
    if (count > 0) text.append(buffer.data(), count);
    return count > 0 || (count < 0 && errno == EAGAIN);
  }

  void read_log() {
    if (!read_into(log_, process_->errors)) loop_.unwatch(process_->errors.get());
    if (log_.size() > 2 * kept_log_bytes) log_.erase(0, log_.size() - kept_log_bytes);
  }

  void read_messages() {
    std::size_t searched = unread_.size();
    if (!read_into(unread_, process_->output)) return break_off("unreachable", "exited");
    std::size_t begin = 0;
    for (std::size_t end = 0; (end = unread_.find('\n', searched)) != std::string::npos &&
                              end - begin <= server_.max_reply_bytes;
         searched = begin = end + 1) {
      const Answer line = Answer::of_text(unread_.substr(begin, end - begin));
      // Some servers log to the wrong stream.
      line.value->is_structured() ? listener_.on_message(*line.value)
                                  : void(log_ += json::excerpt(scrubbed(*line.text)) + '\n');
    }
    read_log();
    unread_.erase(0, begin);
    if (unread_.size() > server_.max_reply_bytes)
      break_off("reply_too_large",
                fmt::format("wrote more than its max_reply_bytes of {}", server_.max_reply_bytes));
  }

  std::string scrubbed(std::string text) const {
    secrets_.scrub(text);
    return text;
  }

  void break_off(const std::string& kind, const std::string& what) {
    read_log();
    end_process();
    log_ = scrubbed(log_);
    const std::string last_words =
        quote(log_.substr(log_.size() - std::min(log_.size(), shown_log_bytes)), secrets_);
    const std::string message = fmt::format("{} {}{}{}", server_.name, what,
                                            last_words.empty() ? "" : ", after: ", last_words);
    listener_.on_broken();
    while (!open_.empty()) {
      const auto request = open_.extract(open_.begin());
      request.mapped()({Fault{kind, message, request.key() < written_}});
    }
    if (on_closed_) on_closed_();
  }

  void end_process() {
    loop_.cancel(alarm_);
    if (!process_) return;
    for (const Descriptor* pipe : {&process_->input, &process_->output, &process_->errors})
      loop_.unwatch(pipe->get());
    process_.reset();
  }

  const McpServer& server_;
  const Secrets& secrets_;
  Loop& loop_;
  Listener listener_;
  std::optional<Subprocess> process_;
  std::string unwritten_;
  std::uint64_t written_ = 0;
  std::string unread_;
  std::string log_;
  std::map<std::uint64_t, OnEnd> open_;  // Requests, by where they start in the input.
  Loop::Alarm alarm_{};
  std::function<void()> on_closed_;
};

}  // namespace

std::shared_ptr<McpTransport> open_stdio(const McpServer& server, const Secrets& secrets,
                                         Loop& loop, McpTransport::Listener listener) {
  return std::make_shared<StdioTransport>(server, secrets, loop, std::move(listener));
}

}  // namespace tenet::connect
