#include "why/output.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "syntax/diagnostic.hpp"

namespace tenet::why {
namespace {

using Json = nlohmann::ordered_json;

constexpr int format_version = 1;

std::string shortened(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return printable(text);
  while (limit > 0 && (static_cast<unsigned char>(text[limit]) & 0xC0) == 0x80) --limit;
  return printable(text.substr(0, limit)) + "...";
}

class TextWriter {
 public:
  explicit TextWriter(SourceFiles& sources) : sources_(sources) {}

  // A source line is quoted the first time only.
  void write(const Note& note, std::size_t depth) {
    const std::string indent(depth * 2, ' ');
    text += indent + shortened(note.text, 1000) + ".\n";
    if (!note.at.empty() && quoted_.insert(note.at).second) {
      const std::string_view line = sources_.line(note.at);
      text += fmt::format("{}  {}{}{}\n", indent, printable(note.at), line.empty() ? "" : " | ",
                          shortened(line, 160));
    } else if (!note.at.empty() && note.at != last_place_) {
      text.insert(text.size() - 2, fmt::format(" ({})", printable(note.at)));
    }
    if (!note.at.empty()) last_place_ = note.at;
    for (const Note& each : note.notes) write(each, depth + 1);
  }

  std::string text;

 private:
  SourceFiles& sources_;
  std::set<std::string> quoted_;
  std::string last_place_;
};

void add_note(Json& json, const Note& note, SourceFiles& sources) {
  const auto add = [&json](const char* name, std::string_view value) {
    if (!value.empty()) json[name] = value;
  };
  add("text", note.text);
  add("at", note.at);
  add("source", sources.line(note.at));
  add("literal", note.literal);
  add("truth", note.truth);
  if (const Entry* entry = note.entry) {
    Json& fields = json["entry"];
    fields["seq"] = entry->seq;
    fields["time"] = entry->time;
    fields["agent"] = entry->agent;
    fields["kind"] = entry->kind;
    fields["subject"] = entry->subject;
    fields["to"] = entry->to;
    fields["reason"] = entry->reason;
  }
  Json& notes = json["notes"] = Json::array();
  for (const Note& each : note.notes) add_note(notes.emplace_back(), each, sources);
}

}  // namespace

std::string to_text(const Report& report, SourceFiles& sources) {
  TextWriter writer(sources);
  for (const Answer& answer : report.answers) {
    if (!writer.text.empty()) writer.text += '\n';
    if (report.names_agents)
      writer.text +=
          fmt::format("[{}] ", answer.agent.empty() ? "shared" : printable(answer.agent));
    writer.write(answer.note, 0);
  }
  if (report.left_out > 0) writer.text += fmt::format("\n--all shows {} more.\n", report.left_out);
  return std::move(writer.text);
}

std::string to_json(const Report& report, SourceFiles& sources) {
  Json json;
  json["version"] = format_version;
  json["left_out"] = report.left_out;
  Json& answers = json["answers"] = Json::array();
  for (const Answer& answer : report.answers) {
    Json& fields = answers.emplace_back();
    fields["agent"] = answer.agent;
    fields["kind"] = answer.kind;
    fields["subject"] = answer.subject;
    fields["state"] = answer.state;
    add_note(fields, answer.note, sources);
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace tenet::why
