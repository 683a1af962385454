#include "runtime/wire.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cmath>

#include "runtime/diagnostics.hpp"
#include "runtime/values.hpp"

namespace tenet::wire {
namespace {

constexpr double longest_milliseconds = 1e14;

Value read_value(const Json& value);

Literal read_parts(const Json& object) {
  expect(json::member(object, "name").is_string(), "the \"name\" of a literal", "a string");
  Literal literal(read_text(object, "name"),
                  read_values(json::member(object, "arguments"), "\"arguments\""),
                  read_values(json::member(object, "annotations"), "\"annotations\""));
  literal.space = read_text(object, "space");
  literal.is_negated = read_flag(object, "negated", false);
  return literal;
}

Literal read_literal(const Json& value, std::string_view what) {
  if (value.is_string()) return {value.get_ref<const std::string&>()};
  expect(value.is_object(), what, "AgentSpeak in a string, or an object with a \"name\"");
  expect_only(value, {"name", "arguments", "annotations", "space", "negated"});
  return read_parts(value);
}

Value read_value(const Json& value) {
  if (value.is_number()) return value.get<double>();
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_string()) return value.get<std::string>();
  if (value.is_array()) return read_values(value, "a list");
  expect(value.is_object(), "null", "a term");
  if (const Json& number = json::member(value, "variable"); number.is_number_integer())
    return Variable{number.get<int>()};
  if (value.contains("source")) return Quoted{read_text(value, "source")};
  if (value.contains("number")) return std::strtod(read_text(value, "number").c_str(), nullptr);
  return read_literal(value, "a term");
}

Json write_number(double number) {
  if (!std::isfinite(number))
    return {{"number", std::isnan(number) ? "NaN" : (number > 0 ? "Infinity" : "-Infinity")}};
  const bool is_whole = number == std::trunc(number) && std::abs(number) <= 0x1p53;
  return is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

}  // namespace

int serve_as(std::string_view what, const std::function<void()>& serve) {
  try {
    if (isatty(STDIN_FILENO) != 0)
      throw_usage_error(
          fmt::format("this program is {}, which `tenet run` starts from tenet.toml", what));
    serve();
    return 0;
  } catch (...) {
    fmt::print(stderr, "error: {}\n", current_exception_message());
    return 1;
  }
}

std::FILE* take_standard_output() {
  std::FILE* const output = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
  if (output == nullptr) throw_usage_error("the standard output is closed");
  std::fflush(stdout);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return output;
}

void write_line(std::FILE* output, const Json& message) {
  const std::string line = json::write(message) + '\n';
  std::fwrite(line.data(), 1, line.size(), output);
  std::fflush(output);
}

void expect(bool holds, std::string_view what, std::string_view kind) {
  if (!holds) throw json::Misfit(fmt::format("{} is not {}", what, kind));
}

void expect_only(const Json& object, std::initializer_list<std::string_view> names) {
  for (const auto& [name, value] : object.items())
    if (std::ranges::count(names, name) == 0)
      throw json::Misfit(fmt::format("\"{}\" is none of the members {}", json::excerpt(name),
                                     fmt::join(names, ", ")));
}

Json write(const Value& value) {
  if (value.is<double>()) return write_number(value.number());
  if (value.is<std::string>()) return value.string();
  if (value.is<Literal>()) return write(value.literal());
  if (value.is<List>()) return write_all(value.list());
  if (value.is<Variable>()) return {{"variable", std::get<Variable>(value.content).number}};
  return {{"source", std::get<Quoted>(value.content).source}};
}

Json write(const Literal& literal) {
  Json object{{"name", literal.name}};
  if (!literal.arguments.empty()) object["arguments"] = write_all(literal.arguments);
  if (!literal.annotations.empty()) object["annotations"] = write_all(literal.annotations);
  if (!literal.space.empty()) object["space"] = literal.space;
  if (literal.is_negated) object["negated"] = true;
  return object;
}

Json write(const Action& action) {
  Json object{{"agent", action.agent}};
  object.update(write(static_cast<const Literal&>(action)));
  if (action.arguments.empty()) object["arguments"] = Json::array();
  object["text"] = action.text();
  return object;
}

Json write(const ActionOutcome& outcome) {
  Json object{{"ok", outcome.succeeded}};
  if (!outcome.message.empty()) object["message"] = outcome.message;
  if (outcome.result) object["result"] = write(*outcome.result);
  if (!outcome.yields.empty()) object["yields"] = write_all(outcome.yields);
  if (outcome.takes.count() > 0) object["takes"] = write(outcome.takes);
  return object;
}

Json write(std::chrono::microseconds time) {
  return write_number(std::chrono::duration<double, std::milli>(time).count());
}

List read_values(const Json& all, std::string_view what) {
  expect(all.is_array() || all.is_null(), what, "an array");
  List values;
  for (const Json& each : all) values.push_back(read_value(each));
  return values;
}

std::vector<Literal> read_literals(const Json& all, std::string_view what) {
  expect(all.is_array() || all.is_null(), what, "an array");
  std::vector<Literal> literals;
  for (const Json& each : all)
    literals.push_back(read_literal(each, fmt::format("an element of {}", what)));
  return literals;
}

Action read_action(const Json& message) {
  return {read_parts(message), read_text(message, "agent"), message.at("id").get<std::uint64_t>()};
}

ActionOutcome read_outcome(const Json& message) {
  ActionOutcome outcome{.succeeded = read_flag(message, "ok", true),
                        .message = read_text(message, "message"),
                        .yields = read_literals(json::member(message, "yields"), "\"yields\"")};
  if (const Json& result = json::member(message, "result"); !result.is_null())
    outcome.result = read_literal(result, "\"result\"");
  if (const Json& takes = json::member(message, "takes"); !takes.is_null())
    outcome.takes = read_time(takes, "\"takes\"");
  return outcome;
}

std::chrono::microseconds read_time(const Json& milliseconds, std::string_view what) {
  expect(milliseconds.is_number() && milliseconds >= 0, what, "a number of milliseconds");
  return std::chrono::microseconds(
      std::llround(std::min(milliseconds.get<double>(), longest_milliseconds) * 1000));
}

bool read_flag(const Json& object, std::string_view name, bool otherwise) {
  const Json& value = json::member(object, name);
  if (value.is_boolean()) return value.get<bool>();
  if (!value.is_null()) expect(false, fmt::format("\"{}\"", name), "true or false");
  return otherwise;
}

std::string read_text(const Json& object, std::string_view name) {
  const Json& value = json::member(object, name);
  if (!value.is_string() && !value.is_null())
    expect(false, fmt::format("\"{}\"", name), "a string");
  return std::string(json::text_of(value));
}

}  // namespace tenet::wire
