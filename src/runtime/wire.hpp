// Values, actions and outcomes in the JSON Lines that a world and its environment's program
// exchange. See docs/environments.md. The readers throw `json::Misfit` or `Error`.
#pragma once

#include <cstdio>
#include <functional>
#include <nlohmann/json.hpp>

#include "json/value.hpp"
#include "tenet/action.hpp"

namespace tenet::wire {

using Json = json::Value;

Json write(const Value& value);
Json write(const Literal& literal);
Json write(const Action& action);
Json write(const ActionOutcome& outcome);
Json write(std::chrono::microseconds time);

template <class Items>
Json write_all(const Items& items) {
  Json all = Json::array();
  for (const auto& item : items) all.push_back(write(item));
  return all;
}

// `what` names the place, for the message.
List read_values(const Json& all, std::string_view what);
// A string is AgentSpeak here.
std::vector<Literal> read_literals(const Json& all, std::string_view what);
Action read_action(const Json& message);
// From the members "ok", "message", "result", "yields" and "takes".
ActionOutcome read_outcome(const Json& message);
std::chrono::microseconds read_time(const Json& milliseconds, std::string_view what);
// A member that is absent or null gives `otherwise`, or the empty text.
bool read_flag(const Json& object, std::string_view name, bool otherwise);
std::string read_text(const Json& object, std::string_view name);

// The frame of a program that is `what` to a world. Returns its exit status.
int serve_as(std::string_view what, const std::function<void()>& serve);
// For a program that serves: gives a stream to what was the standard output, and sends that to
// standard error from now on. It is never closed, which the world would take for the program's end.
std::FILE* take_standard_output();
void write_line(std::FILE* output, const Json& message);

void expect(bool holds, std::string_view what, std::string_view kind);
void expect_only(const Json& object, std::initializer_list<std::string_view> names);

}  // namespace tenet::wire
