#include "cli/approvals.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <boost/algorithm/string.hpp>

#include "mind/declared/state.hpp"

namespace tenet::cli {
namespace {

// Also the time that a plan has to answer before the person is troubled.
constexpr std::chrono::milliseconds attention_span{50};

// Reading from the background would stop the whole process.
bool has_terminal() {
  const pid_t foreground = tcgetpgrp(STDIN_FILENO);
  return foreground == -1 || foreground == getpgrp();
}

}  // namespace

TerminalApprovals::TerminalApprovals(Runtime& runtime) : runtime_(runtime) {
  if (isatty(STDIN_FILENO) == 0) return;
  runtime.system.asks_again = true;
  runtime.on_approval = [this](const ApprovalAsked& question) { add(question); };
}

void TerminalApprovals::add(const ApprovalAsked& question) {
  if (is_at_end_) return;
  questions_.push_back(question);
  if (!has_questions_.exchange(true)) awaited_input_ = runtime_.awaits_input.exchange(true);
  if (reminder_.joinable()) return;
  reminder_ = std::jthread([this](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      std::this_thread::sleep_for(attention_span);
      if (has_questions_) runtime_.post([this](Runtime& /*runtime*/) { attend(); });
    }
  });
}

void TerminalApprovals::attend() {
  if (is_asking_ && is_open(questions_.front()) && has_terminal()) read_answer();
  for (; !questions_.empty() && (is_at_end_ || !is_open(questions_.front()));
       questions_.pop_front())
    if (std::exchange(is_asking_, false))
      fmt::print(stderr, "{}\n", is_at_end_ ? "" : "(no longer asked)");
  if (questions_.empty()) {
    if (has_questions_.exchange(false)) runtime_.awaits_input = awaited_input_;
  } else if (!is_asking_ && has_terminal()) {
    // What was typed before the question is no answer to it.
    tcflush(STDIN_FILENO, TCIFLUSH);
    is_asking_ = true;
    ask();
  }
}

bool TerminalApprovals::is_open(const ApprovalAsked& question) {
  bool waits = false;
  runtime_.system.inspect(question.agent, [&](Mind& mind) {
    if (!mind.agent.deliberation) return;
    const auto& flights = mind.agent.deliberation->flights;
    const auto flight = flights.find(question.id);
    waits = flight != flights.end() && !flight->second.is_sent &&
            flight->second.call == question.action;
  });
  return waits;
}

void TerminalApprovals::ask() const {
  const ApprovalAsked& question = questions_.front();
  std::fflush(stdout);
  fmt::print(stderr, "[{}] approve {}? [y/n] ", printable(question.agent.name()),
             printable(readable(question.action)));
}

void TerminalApprovals::read_answer() {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  if (poll(&input, 1, 0) <= 0) return;
  std::string line(4096, '\0');
  line.resize(std::max<ssize_t>(read(STDIN_FILENO, line.data(), line.size()), 0));
  is_at_end_ = line.empty();
  if (is_at_end_) return;
  boost::trim(line);
  boost::to_lower(line);
  const bool approves = line == "y" || line == "yes";
  if (!approves && line != "n" && line != "no") return ask();
  const ApprovalAsked& question = questions_.front();
  runtime_.system.give(question.agent,
                       input::Approval{question.id, approves, "a person at the terminal"});
  questions_.pop_front();
  is_asking_ = false;
}

}  // namespace tenet::cli
