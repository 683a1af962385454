#include "why/trace.hpp"

#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "runtime/diagnostics.hpp"

namespace tenet::why {
namespace {

using TextField = std::string_view Entry::*;

constexpr std::array<std::pair<std::string_view, TextField>, 13> text_fields{{
    {"agent", &Entry::agent},
    {"kind", &Entry::kind},
    {"subject", &Entry::subject},
    {"to", &Entry::to},
    {"reason", &Entry::reason},
    {"at", &Entry::at},
    {"annotations", &Entry::annotations},
    {"replaces", &Entry::replaces},
    {"shared", &Entry::shared},
    {"intention", &Entry::intention},
    {"plans", &Entry::plans},
    {"performative", &Entry::performative},
    {"peer", &Entry::peer},
}};

}  // namespace

// Building a JSON value for each line would take most of the time. Unknown fields are skipped.
class Trace::LineReader {
 public:
  explicit LineReader(Trace& trace) : trace_(trace) {}

  // What is wrong with the line, if it did not become an entry.
  std::string read(const std::string& line, const Entry& known = {}) {
    entry_ = known;
    causes_.assign(known.causes.begin(), known.causes.end());
    depth_ = 0;
    if (!nlohmann::json::sax_parse(line, this)) return problem_;
    if (entry_.seq == 0) return "it has no \"seq\" above 0";
    if (entry_.kind.empty()) return "it has no \"kind\"";
    if (entry_.subject.empty()) return "it has no \"subject\"";
    if (entry_.to.empty()) return "it has no \"to\"";
    if (!trace_.entries_.empty() && entry_.seq <= trace_.entries_.back().seq)
      return "its \"seq\" is not above that of the line before";
    std::uint64_t* causes =
        std::pmr::polymorphic_allocator<std::uint64_t>(&trace_.storage_).allocate(causes_.size());
    entry_.causes = {causes, std::ranges::copy(causes_, causes).out};
    const Entry& entry = trace_.entries_.emplace_back(entry_);
    if (entry.kind == "agent" && entry.to == "started") {
      std::vector<const Entry*>& agents = trace_.agents_;
      const auto [place, is_new] = trace_.agent_places_.try_emplace(entry.agent, agents.size());
      (is_new ? agents.emplace_back() : agents[place->second]) = &entry;
    }
    return {};
  }

  bool key(std::string& name) {
    if (depth_ != 1) return true;
    key_ = name;
    const auto* field = std::ranges::find(text_fields, std::string_view(name),
                                          [](auto each) { return each.first; });
    text_ = field != text_fields.end() ? field->second : nullptr;
    return true;
  }
  bool string(std::string& text) {
    if (depth_ != 1 || text_ == nullptr) return other();
    entry_.*text_ = trace_.keep(text);
    return true;
  }
  bool number_unsigned(std::uint64_t value) {
    if (is_in("seq", 1)) {
      entry_.seq = value;
    } else if (is_in("cause", 2)) {
      causes_.push_back(value);
    } else {
      return number_float(static_cast<double>(value), {});
    }
    return true;
  }
  bool number_float(double value, const std::string& /*text*/) {
    if (!is_in("time", 1) || value < 0 || value > 1e18) return other();
    entry_.time = value;
    return true;
  }
  bool number_integer(std::int64_t /*value*/) { return other(); }
  bool boolean(bool /*value*/) { return other(); }
  bool binary(nlohmann::json::binary_t& /*bytes*/) { return other(); }
  bool null() { return depth_ > 0 || other(); }
  bool start_object(std::size_t /*size*/) { return (depth_ == 0 || other()) && descend(1); }
  bool start_array(std::size_t /*size*/) { return (is_in("cause", 1) || other()) && descend(1); }
  bool end_object() { return descend(-1); }
  bool end_array() { return descend(-1); }
  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const std::exception& /*error*/) {
    problem_ = fmt::format("it is not JSON (at byte {})", position);
    return false;
  }

 private:
  bool descend(int levels) {
    depth_ += levels;
    return true;
  }
  bool is_in(std::string_view name, int depth) const { return depth_ == depth && key_ == name; }

  // A value of a type that no known field has here.
  bool other() {
    if (depth_ > 0 && text_ == nullptr && key_ != "seq" && key_ != "time" && key_ != "cause")
      return true;
    problem_ = depth_ == 0 ? "it is not a JSON object"
                           : fmt::format("its \"{}\" has the wrong type of value", key_);
    return false;
  }

  Trace& trace_;
  Entry entry_;
  std::vector<std::uint64_t> causes_;
  int depth_ = 0;
  std::string key_;
  TextField text_ = nullptr;
  std::string problem_;
};

Trace::Trace(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  read(file, path.string());
}

Trace::Trace(std::istream& lines, const std::string& name) { read(lines, name); }

void Trace::read(std::istream& lines, const std::string& name) {
  LineReader reader(*this);
  std::string line;
  for (std::size_t number = 1; std::getline(lines, line); ++number) {
    if (number == 1 && line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    const std::string problem = reader.read(line);
    if (problem.empty()) continue;
    if (!lines.eof() || !line.starts_with('{') || nlohmann::json::accept(line))
      throw_usage_error(fmt::format("{}:{}: this is no trace entry: {}", name, number, problem),
                        number == 1 ? "a trace is made by 'tenet run PATH --trace FILE'" : "");
    truncated_line_ = number;
  }
  if (!lines.eof())
    throw_usage_error(
        fmt::format("cannot read the trace {}: {}", name, std::generic_category().message(errno)));
}

void Trace::add(const Entry& entry, const std::string& details) {
  if (const std::string problem = LineReader(*this).read(details, kept(entry)); !problem.empty())
    throw_usage_error(fmt::format("entry {} of the trace is damaged: {}", entry.seq, problem));
}

void Trace::set_present(std::string_view agent, std::string_view source,
                        std::vector<std::string> facts) {
  present_[keep(agent)] = std::move(facts);
  if (!agent.empty() && agent_places_.try_emplace(keep(agent), agents_.size()).second)
    agents_.push_back(
        &untraced_agents_.emplace_back(Entry{.agent = keep(agent), .at = keep(source)}));
}

void Trace::add_standing(const Entry& entry) { standings_.push_back(kept(entry)); }

const std::vector<std::string>* Trace::present(std::string_view agent) const {
  const auto found = present_.find(agent);
  return found != present_.end() ? &found->second : nullptr;
}

const Entry* Trace::find(std::uint64_t seq) const {
  const auto found = std::ranges::lower_bound(entries_, seq, {}, &Entry::seq);
  return found != entries_.end() && found->seq == seq ? &*found : nullptr;
}

Entry Trace::kept(Entry entry) {
  for (const auto& [name, field] : text_fields)
    if (!(entry.*field).empty()) entry.*field = keep(entry.*field);
  return entry;
}

std::string_view Trace::keep(std::string_view text) {
  if (const auto known = texts_.find(text); known != texts_.end()) return *known;
  char* copy = std::pmr::polymorphic_allocator<char>(&storage_).allocate(text.size());
  return *texts_.emplace(copy, text.copy(copy, text.size())).first;
}

}  // namespace tenet::why
