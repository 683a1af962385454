#include "why/stored.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

#include "durable/schema.hpp"

namespace tenet::why {
namespace {

// A row whose columns go by name. One that is null, or of another type, is empty or zero.
class NamedRow {
 public:
  NamedRow(const durable::Table& table, std::span<const durable::Value> values)
      : table_(table), values_(values) {}

  template <class Type = std::string>
  const Type& get(std::string_view column) const {
    static const Type nothing{};
    const auto* value = std::get_if<Type>(&values_[table_.position_of(column)]);
    return value != nullptr ? *value : nothing;
  }

 private:
  const durable::Table& table_;
  std::span<const durable::Value> values_;
};

void read_named(durable::Archive& store, const durable::Table& table, const durable::Values& prefix,
                const std::function<void(const NamedRow&)>& visit) {
  store.read(table, prefix, [&](auto values) { visit({table, values}); });
}

std::vector<std::uint64_t> causes_in(const NamedRow& row) {
  const std::string& text = row.get("causes");
  std::vector<std::uint64_t> causes;
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at < end; ++at)
    at = std::from_chars(at, end, causes.emplace_back()).ptr;
  return causes;
}

std::string line_of_row(const NamedRow& row) {
  using Line = nlohmann::ordered_json;
  const auto time = row.get<double>("time");
  Line line{{"seq", row.get<std::int64_t>("seq")},
            {"time", time == std::floor(time) ? Line(static_cast<std::int64_t>(time)) : Line(time)},
            {"agent", row.get("agent")},
            {"kind", row.get("kind")},
            {"subject", row.get("subject")},
            {"to", row.get("status")},
            {"reason", row.get("reason")},
            {"cause", causes_in(row)}};
  if (!row.get("place").empty()) line["at"] = row.get("place");
  if (const Line details = Line::parse(row.get("details"), nullptr, false); details.is_object())
    line.update(details);
  return line.dump(-1, ' ', false, Line::error_handler_t::replace);
}

void add_state(durable::Archive& store, const durable::Values& prefix, Trace& trace) {
  const durable::Schema& schema = durable::schema();
  std::map<std::int64_t, std::string> sources;
  read_named(store, schema.programs, {}, [&](const NamedRow& row) {
    sources[row.get<std::int64_t>("id")] = row.get("source") + ":1";
  });

  std::map<std::string, std::vector<std::string>> facts;
  const auto add_fact = [&](const NamedRow& row) {
    if (row.get("status") == "fresh") facts[row.get("agent")].push_back(row.get("fact"));
    if (row.get("status") == "stale")
      trace.add_standing(
          {.agent = row.get("agent"), .kind = "belief", .subject = row.get("fact"), .to = "stale"});
  };
  read_named(store, schema.beliefs, prefix, add_fact);
  if (!prefix.empty()) read_named(store, schema.beliefs, {""}, add_fact);
  trace.set_present("", "", std::move(facts[""]));
  read_named(store, schema.agents, prefix, [&](const NamedRow& row) {
    trace.set_present(row.get("agent"), sources[row.get<std::int64_t>("program")],
                      std::move(facts[row.get("agent")]));
  });

  read_named(store, schema.desires, prefix, [&](const NamedRow& row) {
    trace.add_standing({.agent = row.get("agent"),
                        .kind = "desire",
                        .subject = row.get("goal"),
                        .to = row.get("status"),
                        .reason = row.get("reason")});
  });
  read_named(store, schema.intentions, prefix, [&](const NamedRow& row) {
    trace.add_standing({.agent = row.get("agent"),
                        .kind = "intention",
                        .subject = row.get("goal"),
                        .to = row.get("status"),
                        .at = row.get("place")});
  });
  read_named(store, schema.actions, prefix, [&](const NamedRow& row) {
    trace.add_standing({.agent = row.get("agent"),
                        .kind = "action",
                        .subject = row.get("action"),
                        .to = row.get("status")});
  });
}

}  // namespace

void read_stored_lines(
    durable::Archive& store,
    const std::function<void(std::uint64_t seq, const std::string& agent, std::string line)>& visit,
    std::uint64_t first) {
  const durable::Table& table = durable::schema().trace;
  store.read_from(table, static_cast<std::int64_t>(first), [&](auto values) {
    const NamedRow row(table, values);
    visit(row.get<std::int64_t>("seq"), row.get("agent"), line_of_row(row));
  });
}

std::unique_ptr<Trace> read_stored_trace(durable::Archive& store,
                                         const std::optional<std::string>& agent) {
  auto trace = std::make_unique<Trace>();
  read_named(store, durable::schema().trace, {}, [&](const NamedRow& row) {
    const std::vector<std::uint64_t> causes = causes_in(row);
    trace->add({.seq = static_cast<std::uint64_t>(row.get<std::int64_t>("seq")),
                .time = row.get<double>("time"),
                .agent = row.get("agent"),
                .kind = row.get("kind"),
                .subject = row.get("subject"),
                .to = row.get("status"),
                .reason = row.get("reason"),
                .at = row.get("place"),
                .causes = causes},
               row.get("details"));
  });
  trace->lacks_start = trace->entries().empty() || trace->entries().front().seq > 1;
  add_state(store, agent ? durable::Values{*agent} : durable::Values{}, *trace);
  return trace;
}

}  // namespace tenet::why
