// Asks the person at the terminal about the actions that wait for approval, one at a time.
#pragma once

#include <deque>
#include <thread>

#include "runtime/runtime.hpp"

namespace tenet::cli {

class TerminalApprovals {
 public:
  // It does nothing unless standard input is a terminal. It must not outlive the runtime.
  explicit TerminalApprovals(Runtime& runtime);
  TerminalApprovals(const TerminalApprovals&) = delete;
  TerminalApprovals& operator=(const TerminalApprovals&) = delete;
  ~TerminalApprovals() { runtime_.on_approval = {}; }

 private:
  void add(const ApprovalAsked& question);
  void attend();
  bool is_open(const ApprovalAsked& question);
  void ask() const;
  void read_answer();

  Runtime& runtime_;
  std::deque<ApprovalAsked> questions_;
  std::atomic<bool> has_questions_ = false;
  bool is_asking_ = false;
  bool is_at_end_ = false;
  bool awaited_input_ = false;  // The runtime's own setting.
  std::jthread reminder_;
};

}  // namespace tenet::cli
