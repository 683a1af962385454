// Both ends of the JSON Lines between a world and the program for a class of artifacts.
#include <fmt/format.h>

#include <condition_variable>
#include <deque>
#include <iostream>

#include "connect/line_process.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/hosted_artifacts.hpp"
#include "runtime/runtime.hpp"
#include "runtime/values.hpp"
#include "runtime/wire.hpp"

namespace tenet {
namespace {

wire::Json request_for(const Operation& operation) {
  return {{"name", operation.name},
          {"arguments", wire::write_all(operation.arguments)},
          {"artifact", operation.artifact},
          {"agent", operation.agent},
          {"facts", wire::write_all(operation.facts)}};
}

Operation operation_from(const wire::Json& request) {
  return {wire::read_text(request, "name"),
          wire::read_values(json::member(request, "arguments"), "\"arguments\""),
          wire::read_text(request, "artifact"), wire::read_text(request, "agent"),
          wire::read_literals(json::member(request, "facts"), "\"facts\"")};
}

wire::Json reply_for(const Operation& operation) {
  wire::Json reply{{"arguments", wire::write_all(operation.arguments)},
                   {"facts", wire::write_all(operation.facts)},
                   {"signals", wire::write_all(operation.signals)},
                   {"waits", operation.waits},
                   {"takes", wire::write(operation.takes)}};
  if (operation.refusal) reply["refusal"] = *operation.refusal;
  if (operation.reason) reply["reason"] = wire::write(*operation.reason);
  return reply;
}

// What the reply leaves out stays as it was.
void take_reply(const wire::Json& reply, Operation& operation) {
  wire::expect(reply.is_object(), "it", "a JSON object");
  wire::expect_only(reply,
                    {"arguments", "facts", "signals", "waits", "takes", "refusal", "reason"});
  if (reply.contains("arguments"))
    operation.arguments = wire::read_values(reply["arguments"], "\"arguments\"");
  if (reply.contains("facts")) operation.facts = wire::read_literals(reply["facts"], "\"facts\"");
  if (reply.contains("signals"))
    operation.signals = wire::read_literals(reply["signals"], "\"signals\"");
  if (reply.contains("takes")) operation.takes = wire::read_time(reply["takes"], "\"takes\"");
  if (reply.contains("refusal")) operation.refusal = wire::read_text(reply, "refusal");
  if (reply.contains("reason"))
    operation.reason =
        wire::read_values(wire::Json::array({reply["reason"]}), "\"reason\"").front();
  operation.waits = wire::read_flag(reply, "waits", false);
}

// The copies of a world share it, since it keeps no artifact's state.
class ArtifactLink {
 public:
  ArtifactLink(const connect::ArtifactProgram& settings, connect::Secrets secrets)
      : name_(settings.name),
        patience_(settings.timeout_seconds),
        max_reply_bytes_(settings.max_reply_bytes),
        secrets_(std::move(secrets)) {
    connect::launch_on(loop_, settings, [&] {
      process_.emplace(settings, settings.max_reply_bytes, loop_,
                       connect::LineProcess::Listener{
                           [this](std::string_view line) { hear(std::string(line)); },
                           [this](std::string_view piece) { log_.add(piece, secrets_); },
                           [this](connect::LineProcess::End how) { note_end(how); }});
    });
  }
  ArtifactLink(const ArtifactLink&) = delete;
  ArtifactLink& operator=(const ArtifactLink&) = delete;

  ~ArtifactLink() {
    constexpr std::chrono::seconds time_to_exit{2};
    loop_.post([this, time_to_exit] {
      if (process_->is_running()) process_->close(time_to_exit);
    });
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return has_ended_; });
    lock.unlock();
    loop_.stop();
  }

  std::vector<std::string> read_operations() {
    std::vector<std::string> names;
    read_next([&](const wire::Json& greeting) {
      for (const Value& name :
           wire::read_values(json::member(greeting, "operations"), "\"operations\""))
        names.push_back(name.string());
    });
    return names;
  }

  void perform(Operation& operation) {
    const std::scoped_lock one_at_a_time(turn_);
    if (!fault_.empty()) throw std::runtime_error(fault_);
    loop_.post([this, line = json::write(request_for(operation))] {
      if (process_->is_running()) process_->send(line);
    });
    read_next([&](const wire::Json& reply) { take_reply(reply, operation); });
  }

 private:
  void hear(std::string line) {
    secrets_.scrub(line);
    const std::scoped_lock lock(mutex_);
    lines_.push_back(std::move(line));
    changed_.notify_all();
  }

  void note_end(connect::LineProcess::End how) {
    log_.add({}, secrets_);
    const std::scoped_lock lock(mutex_);
    has_ended_ = true;
    wrote_too_much_ = how == connect::LineProcess::End::LineTooLong;
    changed_.notify_all();
  }

  // After any fault, nobody can tell which request a further line would answer.
  void read_next(const std::function<void(const wire::Json&)>& read) {
    const auto give_up = [this](std::string_view cause) {
      fault_ = fmt::format("the program for {} {}", name_, cause);
      throw std::runtime_error(fault_);
    };
    std::unique_lock lock(mutex_);
    if (!changed_.wait_for(lock, patience_, [this] { return !lines_.empty() || has_ended_; }))
      give_up(fmt::format("has not answered within {} s", patience_.count()));
    if (lines_.empty())
      give_up(wrote_too_much_
                  ? fmt::format("wrote a line past the limit of {} bytes", max_reply_bytes_)
                  : "has exited");
    const std::string line = std::move(lines_.front());
    lines_.pop_front();
    lock.unlock();
    try {
      read(json::parse(line));
    } catch (const std::exception&) {
      give_up(fmt::format("wrote nonsense, `{}`: {}", json::excerpt(line),
                          current_exception_message()));
    }
  }

  const std::string name_;
  const std::chrono::duration<double> patience_;
  const std::size_t max_reply_bytes_;
  const connect::Secrets secrets_;
  std::mutex turn_;
  std::string fault_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::string> lines_;
  bool has_ended_ = false;
  bool wrote_too_much_ = false;

  // These belong to the loop's thread.
  connect::ScrubbedLog log_;
  connect::Loop loop_;
  std::optional<connect::LineProcess> process_;
};

}  // namespace

void start_artifact_programs(World& world, Runtime& runtime, Problems& problems) {
  const connect::Config& config = runtime.services.config();
  for (const auto& [class_name, settings] : config.artifacts) {
    if (runtime.system.loader().host_artifacts.contains(class_name)) continue;
    if (settings.unusable) return problems.push_back(*settings.unusable);
    if (runtime.system.witness != nullptr)
      runtime.system.witness->note_gap("a program carried out the operations of " + class_name);
    try {
      const auto program = std::make_shared<ArtifactLink>(settings, config.secrets);
      ArtifactClass operations;
      for (const std::string& name : program->read_operations())
        operations[name] = [program](Operation& operation) { program->perform(operation); };
      world.define_artifact(class_name, std::move(operations));
    } catch (const std::exception&) {
      problems.push_back({.code = "config",
                          .message = fmt::format("{}: [artifacts.{}]: {}", config.path, class_name,
                                                 current_exception_message())});
    }
  }
}

int serve_artifact(const ArtifactClass& operations) {
  return wire::serve_as("a class of artifacts", [&] {
    std::FILE* const output = wire::take_standard_output();
    wire::Json names = wire::Json::array();
    for (const auto& [name, code] : operations) names.push_back(name);
    wire::write_line(output, {{"operations", names}});
    for (std::string line; std::getline(std::cin, line);) {
      Operation operation = operation_from(json::parse(line));
      perform_operation(operations, operation);
      std::cout.flush();
      wire::write_line(output, reply_for(operation));
    }
  });
}

}  // namespace tenet
