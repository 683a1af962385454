// The conversation with an environment's program: requests go out, and its lines are carried out on
// the world's thread.
#pragma once

#include "connect/config.hpp"
#include "connect/line_process.hpp"
#include "runtime/habitat.hpp"
#include "runtime/wire.hpp"

namespace tenet {

class ProgramLink {
 public:
  // Is given each answer, and says whether that was the last. One that is owed and can no longer
  // come is replaced by a failure.
  using OnAnswer = std::function<bool(const wire::Json&)>;

  ProgramLink(connect::EnvironmentProgram program, connect::Secrets secrets, Runtime& runtime,
              Habitat& habitat);
  ProgramLink(const ProgramLink&) = delete;
  ProgramLink& operator=(const ProgramLink&) = delete;
  ~ProgramLink();

  // Throws if the program cannot be run.
  void start(const List& arguments);
  // Returns the request's id.
  std::uint64_t ask(std::string_view type, wire::Json request, OnAnswer on_answer = {});
  // Any further answer to it is ignored.
  void withdraw(std::uint64_t id);
  void tell_agents();
  bool is_running() const { return cause_of_end_.empty(); }
  void stop();

 private:
  struct Request {
    OnAnswer on_answer;
    bool is_owed = true;  // It has had no answer yet.
  };

  void launch();
  void watch_for_silence();
  void send(std::string_view type, const wire::Json& message);
  void post(std::function<void()> task);
  void read_line(std::string_view line);
  void carry_out(const wire::Json& message);
  void answer(std::uint64_t id, const wire::Json& message);
  void give_up(const std::string& cause, bool is_for_good);

  const connect::EnvironmentProgram program_;
  const connect::Secrets secrets_;
  Runtime& runtime_;
  Habitat& habitat_;
  std::map<std::uint64_t, Request> requests_;
  std::uint64_t requests_made_ = 0;
  std::uint64_t requests_seen_ = 0;  // By the last look for one that is overdue.
  bool has_warned_ = false;
  std::uint64_t lines_read_ = 0;
  std::string cause_of_end_;  // Empty while it runs.
  bool is_stopping_ = false;

  // These belong to the loop's thread.
  std::optional<connect::Loop> loop_;
  std::optional<connect::LineProcess> process_;
  connect::ScrubbedLog log_;
  std::function<void()> on_end_;
};

}  // namespace tenet
