#include "inspect/node_routes.hpp"

#include "inspect/history.hpp"
#include "inspect/views.hpp"
#include "runtime/runtime.hpp"
#include "serve/api.hpp"
#include "serve/parameters.hpp"
#include "term/list.hpp"

namespace tenet::inspect {
namespace {

using serve::Api;
using serve::Request;
using serve::Result;
using serve::Route;

Route agent_route(std::string_view path, std::vector<Route::Option> query,
                  std::function<Value(Api&, Mind&, const Request&)> view) {
  query.push_back({"agent"});
  const auto work = [view = std::move(view)](Api& api, const Request& request) {
    Result result;
    api.agents.look(serve::text_in(request, "agent"),
                    [&](Mind& mind) { result.value = view(api, mind, request); });
    return result;
  };
  return {.method = "GET",
          .path = path,
          .work = work,
          .query = std::move(query),
          .reach = Route::Reach::Agent};
}

// It cannot know when an agent elsewhere changes, so the page reads them again each second.
Value status_of_node(const std::string& title, const Clock& clock) {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return {{"title", title},
          {"mode", "cluster"},
          {"state", "running"},
          {"is_idle", false},
          {"version", std::to_string(now / std::chrono::seconds(1))},
          {"step", 0},
          {"first", 0},
          {"last", 0},
          {"time", static_cast<double>(clock.now - clock.start) / 1000},
          {"takes_input", true},
          {"has_annotated_plans", false},
          {"trouble", ""},
          {"breakpoints", Value::array()}};
}

// Any of them may be on the page. Only the first few are brought into memory.
Result first_agents_here(Api& api, const Request& request) {
  AgentSystem& system = api.runtime.system;
  const Search search(request);
  const std::size_t offset = serve::count_in(request, "offset");
  std::size_t total = 0;
  std::vector<std::pair<bool, std::string>> found;
  for (const bool is_artifact : {false, true}) {
    const Term names = is_artifact ? system.artifact_names() : system.agent_names();
    for (const Term& name : elements(names)) {
      ++total;
      if (search.finds(name.name())) found.emplace_back(is_artifact, name.name());
    }
  }
  std::ranges::sort(found);
  found.resize(std::min(found.size(), std::min(found.size(), offset) + agents_per_page + 1));
  Value items = Value::array();
  for (const auto& [is_artifact, name] : found) {
    const Agent* agent = items.size() < agents_per_page ? system.find(Term::atom(name)) : nullptr;
    items.push_back(summary_of(name, is_artifact, agent));
  }
  return {{{"items", std::move(items)}, {"total", total}}};
}

Value page_of_agents(const Request& request, const std::vector<Value>& parts) {
  Listing page(request, agents_per_page);
  Value all = serve::joined(parts, "items", {"is_artifact", "name"});
  for (Value& item : all["items"])
    if (page.takes_next()) page.add(std::move(item));
  std::size_t total = 0;
  for (const Value& part : parts) total += part["total"].get<std::size_t>();
  return page.finish(total);
}

}  // namespace

std::vector<Route> node_routes(const std::string& title) {
  const std::vector<Route::Option> paged{{"search"}, {"offset"}};
  return {
      {.method = "GET",
       .path = "/inspect/status",
       .work =
           [title](Api& api, const Request& /*request*/) {
             return Result{status_of_node(title, api.runtime.system.clock)};
           }},
      {.method = "GET",
       .path = "/inspect/agents",
       .work = first_agents_here,
       .query = paged,
       .reach = Route::Reach::All,
       .merge = page_of_agents},
      agent_route("/inspect/beliefs", paged,
                  [](Api&, Mind& mind, const Request& asked) { return list_beliefs(mind, asked); }),
      agent_route("/inspect/desires", paged,
                  [](Api&, Mind& mind, const Request& asked) { return list_desires(mind, asked); }),
      agent_route(
          "/inspect/intentions", paged,
          [](Api&, Mind& mind, const Request& asked) { return draw_intentions(mind, asked, 0); }),
      agent_route("/inspect/entries", {{"kinds"}, {"search"}, {"limit"}},
                  [](Api& api, Mind& mind, const Request& asked) {
                    return list_latest(api.events.of_agent(mind.agent.name.name()), asked);
                  }),
      agent_route("/inspect/source", {{"file"}, {"first"}, {"lines"}},
                  [](Api&, Mind& mind, const Request& asked) {
                    return read_source(sources_of(mind), asked);
                  }),
      agent_route("/inspect/profile", {},
                  [](Api& api, Mind& mind, const Request&) { return profile_of(api, mind); }),
      {.method = "GET",
       .path = "/inspect/why",
       .work =
           [](Api& api, const Request& request) {
             return explain(api, serve::inquiry_in(request, serve::text_in(request, "agent")));
           },
       .query = {{"agent"}, {"term"}, {"not"}, {"all"}},
       .reach = Route::Reach::Agent},
  };
}

}  // namespace tenet::inspect
