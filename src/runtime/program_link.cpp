#include "runtime/program_link.hpp"

#include <fmt/format.h>

#include <future>

#include "runtime/runtime.hpp"
#include "runtime/values.hpp"

namespace tenet {
namespace {

using wire::Json;
using Edit = Surroundings::Edit;

constexpr std::size_t max_line_bytes = std::size_t{64} << 20;
constexpr std::chrono::seconds time_to_stop{2};
constexpr std::chrono::seconds time_to_answer{5};
constexpr std::uint64_t start_request = 1;

}  // namespace

ProgramLink::ProgramLink(connect::EnvironmentProgram program, connect::Secrets secrets,
                         Runtime& runtime, Habitat& habitat)
    : program_(std::move(program)),
      secrets_(std::move(secrets)),
      runtime_(runtime),
      habitat_(habitat) {}

ProgramLink::~ProgramLink() {
  if (loop_) loop_->stop();
}

void ProgramLink::post(std::function<void()> task) {
  habitat_.post([task = std::move(task)](Runtime& /*runtime*/) { task(); });
}

// On the loop's thread.
void ProgramLink::launch() {
  const auto log = [this](std::string_view piece) { log_.add(piece, secrets_); };
  const auto on_line = [this](std::string_view text) {
    std::string line(text);
    secrets_.scrub(line);
    post([this, line = std::move(line)] { read_line(line); });
  };
  const auto on_end = [this, log](connect::LineProcess::End how) {
    log({});
    if (on_end_) return on_end_();
    post([this, how] {
      give_up(how == connect::LineProcess::End::Exited
                  ? "has exited"
                  : fmt::format("wrote a line past the limit of {} MB", max_line_bytes >> 20),
              true);
    });
  };
  process_.emplace(program_, max_line_bytes, *loop_,
                   connect::LineProcess::Listener{on_line, log, on_end});
  watch_for_silence();
}

// The usual cause is output that is not flushed, which would otherwise look like a hang.
void ProgramLink::watch_for_silence() {
  loop_->set_alarm(connect::now() + time_to_answer, [this] {
    watch_for_silence();
    post([this] {
      const auto owed =
          std::ranges::find_if(requests_, [](const auto& each) { return each.second.is_owed; });
      const std::uint64_t overdue = std::exchange(requests_seen_, requests_made_);
      if (owed == requests_.end() || owed->first > overdue || std::exchange(has_warned_, true))
        return;
      runtime_.accept(
          {{.severity = Problem::Severity::Warning,
            .code = "environment",
            .message = fmt::format("the environment {} has not answered request {} for {} s",
                                   program_.name, owed->first, time_to_answer.count()),
            .help = R"(each request needs a line with its "id", and the line must be flushed)"}});
    });
  });
}

void ProgramLink::start(const List& arguments) {
  if (!loop_) loop_.emplace();
  connect::launch_on(*loop_, program_, [this] { launch(); });
  ask("start", {{"arguments", wire::write_all(arguments)}, {"agents", habitat_.agents()}},
      [this](const Json& answer) {
        if (!wire::read_flag(answer, "ok", true))
          habitat_.fail_to_start(wire::read_text(answer, "message"));
        return true;
      });
}

void ProgramLink::send(std::string_view type, const Json& message) {
  Json whole{{"type", type}, {"time", wire::write(habitat_.elapsed())}};
  whole.update(message);
  loop_->post([this, line = json::write(whole)] { process_->send(line); });
}

std::uint64_t ProgramLink::ask(std::string_view type, Json request, OnAnswer on_answer) {
  const std::uint64_t id = ++requests_made_;
  if (!cause_of_end_.empty()) {
    if (on_answer) on_answer({{"ok", false}, {"message", cause_of_end_}});
    return id;
  }
  requests_.emplace(id, Request{std::move(on_answer)});
  habitat_.expect_answers(1);
  request["id"] = id;
  send(type, request);
  return id;
}

void ProgramLink::withdraw(std::uint64_t id) {
  const auto found = requests_.find(id);
  if (found == requests_.end()) return;
  found->second.is_owed ? void(found->second.on_answer = {}) : void(requests_.erase(found));
  ask("cancel", {{"action", id}});
}

void ProgramLink::tell_agents() { ask("agents", {{"agents", habitat_.agents()}}); }

void ProgramLink::stop() {
  if (!loop_ || std::exchange(is_stopping_, true)) return;
  for (const auto& [id, request] : std::exchange(requests_, {}))
    habitat_.expect_answers(request.is_owed ? -1 : 0);
  send("stop", Json::object());
  std::promise<void> ended;
  loop_->post([&] {
    on_end_ = [&] { ended.set_value(); };
    process_->is_running() ? process_->close(time_to_stop) : on_end_();
  });
  ended.get_future().wait();
  loop_->stop();
  cause_of_end_ = "the environment has been stopped";
}

void ProgramLink::read_line(std::string_view line) {
  ++lines_read_;
  if (is_stopping_ || line.find_first_not_of(" \t\r") == std::string_view::npos) return;
  try {
    const Json parsed = json::parse(line);
    if (!parsed.is_array()) return carry_out(parsed);
    for (const Json& message : parsed) carry_out(message);
  } catch (const std::exception&) {
    give_up(fmt::format("wrote nonsense in line {}, `{}`: {}", lines_read_, json::excerpt(line),
                        current_exception_message()),
            false);
  }
}

void ProgramLink::carry_out(const Json& message) {
  wire::expect(message.is_object(), "it", "a JSON object");
  wire::expect_only(
      message, {"id", "ok", "message", "result", "yields", "takes", "later", "held", "outcomes",
                "agent", "clear", "set", "remove", "add", "after", "timer", "keep_alive"});
  const std::string agent = wire::read_text(message, "agent");
  if (wire::read_flag(message, "clear", false)) habitat_.edit(Edit::ClearAll, {}, {});
  for (const auto& [name, kind] : {std::pair("set", Edit::Set), std::pair("remove", Edit::Remove),
                                   std::pair("add", Edit::Add)})
    if (message.contains(name))
      habitat_.edit(kind, agent, wire::read_literals(message[name], fmt::format("\"{}\"", name)));
  if (message.contains("after"))
    habitat_.after(
        wire::read_time(message["after"], "\"after\""),
        [this, timer = json::member(message, "timer")] { ask("timer", {{"timer", timer}}); });
  if (message.contains("keep_alive"))
    habitat_.keep_alive(wire::read_flag(message, "keep_alive", false));

  const Json& id = json::member(message, "id");
  for (const char* name : {"ok", "result", "yields", "takes", "later", "held", "outcomes"})
    if (id.is_null() && message.contains(name)) throw json::Misfit("an answer needs an \"id\"");
  if (id.is_null()) return;
  wire::expect(id.is_number_integer() && id > 0 && id <= requests_made_, "\"id\"",
               "that of a request");
  answer(id.get<std::uint64_t>(), message);
}

void ProgramLink::answer(std::uint64_t id, const Json& message) {
  const auto found = requests_.find(id);
  if (found == requests_.end()) return;
  const OnAnswer on_answer = found->second.on_answer;
  if (!on_answer && !wire::read_flag(message, "ok", true))
    runtime_.report("environment", fmt::format("the environment {} failed: {}", program_.name,
                                               wire::read_text(message, "message")));
  // If this throws, the request is still there to be failed.
  const bool is_last = !on_answer || on_answer(message);
  Request& request = requests_.at(id);
  habitat_.expect_answers(std::exchange(request.is_owed, false) ? -1 : 0);
  if (is_last) requests_.erase(id);
}

// After nonsense, nobody can tell which request it was meant to answer.
void ProgramLink::give_up(const std::string& cause, bool is_for_good) {
  if (is_stopping_) return;
  const std::string message = fmt::format(
      "{}{} {}", requests_.contains(start_request) ? "" : "the environment ", program_.name, cause);
  if (!requests_.contains(start_request)) runtime_.report("environment", message);
  if (is_for_good) {
    cause_of_end_ = message;
    habitat_.keep_alive(false);
    habitat_.timers = {};
  }
  for (const auto& [id, request] : std::exchange(requests_, {})) {
    habitat_.expect_answers(request.is_owed ? -1 : 0);
    if (request.on_answer) request.on_answer({{"ok", false}, {"message", message}});
  }
}

}  // namespace tenet
