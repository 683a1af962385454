#include "why/writer.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "runtime/diagnostics.hpp"
#include "store/location.hpp"
#include "store/private_file.hpp"

namespace tenet::why {

std::string to_line(const Transition& transition) {
  using Line = nlohmann::ordered_json;
  const double time = transition.time;
  Line line = Line::object();
  line.get_ref<Line::object_t&>().reserve(9 + transition.details.size());
  line["seq"] = transition.seq;
  line["time"] = time == std::floor(time) ? Line(static_cast<std::int64_t>(time)) : Line(time);
  line["agent"] = transition.agent;
  line["kind"] = transition.kind;
  line["subject"] = transition.subject;
  line["to"] = transition.to;
  line["reason"] = transition.reason;
  line["cause"] = transition.causes;
  if (transition.line != 0) line["at"] = fmt::format("{}:{}", transition.file, transition.line);
  for (const auto& [name, value] : transition.details) line[std::string(name)] = value;
  return line.dump(-1, ' ', false, Line::error_handler_t::replace);
}

// `tenet run --trace a.asl b.asl` is an easy slip, and would cost a program.
std::error_code prepare_output(const std::filesystem::path& path, std::string_view what,
                               std::string_view example) {
  const std::string help = fmt::format("name a file for it: {}", example);
  if (path.extension() == ".asl" || path.extension() == ".mas2j" || path.extension() == ".jcm")
    throw_usage_error(fmt::format("the {} would overwrite the source {}", what, path.string()),
                      help);
  if (store::names_store(path.string()))
    throw_usage_error(fmt::format("the {} would overwrite the database {}", what,
                                  store::Location(path.string()).name),
                      help);
  try {
    store::make_private(path);
  } catch (const std::filesystem::filesystem_error& error) {
    return error.code();
  }
  return {};
}

TraceWriter::TraceWriter(std::filesystem::path path, bool flushes_lines)
    : path_(std::move(path)),
      flushes_lines_(flushes_lines),
      failure_(prepare_output(path_, "trace", "--trace trace.jsonl")) {
  if (!failure_) file_.open(path_, std::ios::binary);
  note_failure();
  if (failure_) close();
}

void TraceWriter::write(const Transition& transition) {
  file_ << to_line(transition) << '\n';
  if (flushes_lines_) file_.flush();
  note_failure();
}

void TraceWriter::close() {
  file_.close();
  note_failure();
  if (failure_)
    throw_usage_error(
        fmt::format("cannot write the trace to {}: {}", path_.string(), failure_.message()));
}

void TraceWriter::note_failure() {
  if (!file_ && !failure_) failure_.assign(errno != 0 ? errno : EIO, std::generic_category());
}

}  // namespace tenet::why
