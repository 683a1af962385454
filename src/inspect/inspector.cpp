#include "inspect/inspector.hpp"

#include <fmt/format.h>

#include "inspect/controls.hpp"
#include "inspect/history.hpp"
#include "inspect/node_routes.hpp"
#include "inspect/page.hpp"
#include "inspect/views.hpp"
#include "runtime/runtime.hpp"
#include "serve/api.hpp"
#include "serve/parameters.hpp"
#include "serve/routes.hpp"

namespace tenet::inspect {
namespace {

using serve::Api;
using serve::Request;
using serve::Result;
using serve::Route;

using View = std::function<Value(const Request&)>;

Route view_route(std::string_view method, std::string_view path,
                 std::initializer_list<std::string_view> parameters, View view) {
  Route route{.method = method, .path = path};
  route.work = [view = std::move(view)](Api& /*api*/, const Request& request) {
    return Result{view(request)};
  };
  for (const std::string_view name : parameters) route.query.push_back({.name = name});
  return route;
}

Route page_route(std::string_view path) {
  return {.method = "GET",
          .path = path,
          .serve = [](Api& /*api*/, const Request& request,
                      const serve::Respond& respond) { respond(page_file(request)); },
          .is_public = true};
}

}  // namespace

struct Inspector::Parts {
  Parts(World& world, Mode how, std::string name)
      : runtime(runtime_of(world)),
        mode(how),
        title(std::move(name)),
        machine(world),
        history(machine, runtime.system) {}

  std::vector<Route> routes();
  Value status();
  Value beliefs(const Request& request);
  Value desires(const Request& request);
  Value intentions(const Request& request);
  // Has `view` look at the agent that the request names, as it is at the position.
  Value look(const Request& request, const std::function<Value(Mind&)>& view);

  const Runtime& runtime;
  Mode mode;
  std::string title;
  replay::TimeMachine machine;
  History history;
};

Value Inspector::Parts::status() {
  constexpr std::array<std::string_view, 3> modes{"serve", "run", "replay"};
  Value view = status_of(machine, runtime);
  view["title"] = title;
  view["mode"] = modes.at(static_cast<std::size_t>(mode));
  return view;
}

Value Inspector::Parts::look(const Request& request, const std::function<Value(Mind&)>& view) {
  const std::string agent = serve::text_in(request, "agent");
  Value seen;
  if (!machine.view().inspect(Term::atom(agent), [&](Mind& mind) { seen = view(mind); }))
    throw serve::Refusal(
        404, "unknown_agent",
        fmt::format("there is no agent named {} at this step", json::excerpt(agent)));
  return seen;
}

Value Inspector::Parts::beliefs(const Request& request) {
  Value page = look(request, [&](Mind& mind) { return list_beliefs(mind, request); });
  add_ages(page["items"], serve::text_in(request, "agent"), history);
  return page;
}

Value Inspector::Parts::desires(const Request& request) {
  return look(request, [&](Mind& mind) { return list_desires(mind, request); });
}

Value Inspector::Parts::intentions(const Request& request) {
  const std::uint64_t stepping = machine.place().intention;
  return look(request, [&](Mind& mind) { return draw_intentions(mind, request, stepping); });
}

// Beliefs, goals and approvals are posted to the server's own routes.
std::vector<Route> Inspector::Parts::routes() {
  const auto list = [](std::string_view path, View view) {
    return view_route("GET", path, {"agent", "search", "offset"}, std::move(view));
  };
  const auto command = [this](std::string_view method, std::string_view path, auto act) {
    return view_route(method, path, {}, [this, act](const Request& request) {
      act(machine, serve::body_of(request));
      return status();
    });
  };
  const auto profile = [this](Api& api, const Request& request) {
    return Result{look(request, [&](Mind& mind) { return profile_of(api, mind); })};
  };
  const auto why = [this](Api& api, const Request& request) {
    return history.explain(api, serve::inquiry_in(request, serve::text_in(request, "agent")));
  };
  return {
      view_route("GET", "/inspect/status", {},
                 [this](const Request& /*request*/) { return status(); }),
      command("POST", "/inspect/control", travel),
      command("POST", "/inspect/breakpoints", add_breakpoint),
      command("DELETE", "/inspect/breakpoints", remove_breakpoint),
      view_route("GET", "/inspect/agents", {"search", "offset"},
                 [this](const Request& request) { return list_agents(machine.view(), request); }),
      list("/inspect/beliefs", [this](const Request& request) { return beliefs(request); }),
      list("/inspect/desires", [this](const Request& request) { return desires(request); }),
      list("/inspect/intentions", [this](const Request& request) { return intentions(request); }),
      view_route("GET", "/inspect/entries", {"kinds", "agent", "search", "limit"},
                 [this](const Request& request) { return history.list(request); }),
      view_route("GET", "/inspect/grid", {"agent"},
                 [this](const Request& request) {
                   return find_grid(machine.view(), serve::text_in(request, "agent"));
                 }),
      view_route(
          "GET", "/inspect/source", {"file", "first", "lines"},
          [this](const Request& request) { return read_source(machine.sources(), request); }),
      {.method = "GET", .path = "/inspect/profile", .work = profile, .query = {{"agent"}}},
      {.method = "GET",
       .path = "/inspect/why",
       .work = why,
       .query = {{"agent"}, {"term"}, {"not"}, {"all"}}},
  };
}

Inspector::Inspector(World& world, serve::Server& server, Mode mode, const std::string& title)
    : server_(server) {
  server.add_routes({page_route("/inspector"), page_route("/inspector/{file}"),
                     page_route("/inspector/{folder}/{file}")});
  if (mode != Mode::Cluster) parts_ = std::make_unique<Parts>(world, mode, title);
  server.add_routes(parts_ ? parts_->routes() : node_routes(title));
}

Inspector::~Inspector() = default;

Ending Inspector::run(World& world, std::optional<std::chrono::microseconds> limit) {
  fmt::print(stderr, "inspector: {}\n", server_.link_to(page_path));
  if (!parts_ || parts_->mode == Mode::Serve) return world.run(limit);

  Parts& self = *parts_;
  if (self.machine.has_annotated_plans())
    self.machine.set_breakpoints({{.kind = replay::Breakpoint::Kind::Annotation}});
  self.machine.pause();
  Ending ending = Ending::Stopped;
  if (self.mode == Mode::Run) {
    fmt::print(stderr, "The run waits for the inspector's Continue.\n");
    ending = world.run(limit);
    if (ending == Ending::Interrupted) return ending;
  }
  fmt::print(stderr, "The run is over, and the inspector stays until Ctrl-C.\n");
  server_.refuse_input();
  self.machine.linger(world);
  return ending;
}

}  // namespace tenet::inspect
