// tenet._native: the thin layer under the classes of the package. Times are in microseconds.
#include <pybind11/stl.h>

#include <iostream>

#include "artifacts.hpp"
#include "host.hpp"

namespace tenet::python {
namespace {

using std::chrono::microseconds;
using Text = const std::string&;
using SavedState = Member<Snapshot>;

// Hands the calls of an environment to its handlers.
template <class Base>
class Bridge : public Base {
 public:
  void start(const List& arguments) override { notify("start", arguments); }
  void stop() override { notify("stop"); }
  void agents_changed() override {
    Base::agents_changed();
    notify("agents_changed");
  }
};

class PlainBridge final : public Bridge<Environment> {
 public:
  void begin(const Action& action) override {
    if (const auto outcome = perform_in_environment(action)) finish(action, *outcome);
  }
  void cancel(const Action& action) override { cancel_action(action); }

  using Environment::hold;
};

class SteppedBridge final : public Bridge<SteppedEnvironment> {
 public:
  ActionOutcome act(const Action& action) override {
    if (auto outcome = perform_in_environment(action)) return std::move(*outcome);
    return {.succeeded = false, .message = "an action of a stepped environment cannot end later"};
  }
  int steps_for(const Action& action) override { return count_steps(action); }
  void end_step(std::uint64_t step) override { notify("end_step", {step}); }
};

auto beginning(Text name) {
  return [key = lasting_key(name)](World& world, const Action& action) {
    if (const auto outcome = perform(key, action)) world.finish(action, *outcome);
  };
}

// For the calls that may come from any thread.
template <class Target>
void finish_action(const py::object& self, Target& target, py::handle action, py::handle result) {
  const Action finished = action_from(action);
  const auto outcome = outcome_from(finished, action.attr("_inputs").cast<std::size_t>(), result);
  Visit visit(self.attr("handlers"));
  target.finish(finished, outcome);
  visit.raise_pending();
}

Options options_from(const py::dict& given) {
  Options options;
  options.virtual_clock = given["virtual_clock"].cast<bool>();
  options.seed = given["seed"].cast<std::optional<std::uint64_t>>();
  options.shuffle_schedule = given["shuffle_schedule"].cast<bool>();
  options.paths = given["paths"].cast<decltype(options.paths)>();
  options.agent_memory_bytes = given["agent_memory_bytes"].cast<std::int64_t>();
  options.query_inferences = given["query_inferences"].cast<std::int64_t>();
  options.threads = given["threads"].cast<unsigned>();
  options.offline = given["offline"].cast<bool>();
  if (!given["config"].is_none()) options.config = given["config"].cast<std::string>();
  if (const py::object state = given["state"]; !state.is_none())
    options.state = {.location = state["location"].cast<std::string>(),
                     .is_fresh = state["fresh"].cast<bool>(),
                     .syncs = state["sync"].cast<bool>(),
                     .unload_after = microseconds(state["unload_after"].cast<std::int64_t>()),
                     .trace_entries = state["trace_entries"].cast<std::uint64_t>(),
                     .traces_all = state["trace_all"].cast<bool>()};
  return options;
}

std::unique_ptr<Host> make_host(const py::dict& given) {
  const Options options = options_from(given);
  // Opening a store may wait for a server.
  Visit visit{py::dict()};
  if (options.state) visit.release_gil();
  World world(options);
  visit.acquire_gil();
  auto host = std::make_unique<Host>(std::make_shared<Family>(), std::move(world));
  host->has_store = options.state.has_value();
  return host;
}

py::list to_python_solutions(const std::vector<Solution>& solutions) {
  py::list list;
  for (const Solution& solution : solutions) {
    const py::dict values;
    for (const auto& [name, value] : solution.values)
      values[to_python_text(name)] = to_python(value);
    list.append(py::make_tuple(values, to_python_text(solution.text)));
  }
  return list;
}

py::tuple to_python_portrait(const Portrait& portrait) {
  py::list desires;
  for (const Portrait::Desire& desire : portrait.desires)
    desires.append(py::make_tuple(to_python_literal(desire.goal), desire.status,
                                  to_python_text(desire.reason)));
  py::list intentions;
  for (const Portrait::Intention& intention : portrait.intentions) {
    py::list goals;
    for (Text goal : intention.goals) goals.append(to_python_text(goal));
    intentions.append(py::make_tuple(intention.id, intention.state, goals,
                                     to_python_text(intention.file), intention.line));
  }
  return py::make_tuple(to_python_literals(portrait.beliefs), desires, intentions);
}

// A method of `Host` that calls `method` on its world, with the GIL.
template <class Result, class... Arguments>
auto with_world(Result (*method)(World&, Arguments...)) {
  return [method](Host& host, Arguments... arguments) {
    return host.use([&](World& world, Visit& /*visit*/) { return method(world, arguments...); });
  };
}

void bind_handlers(py::class_<Host>& host) {
  host.def("trace", with_world(+[](World& world) { world.on_trace(tell_transition); }))
      .def("define_action", with_world(+[](World& world, Text name) {
             world.define_action(name, beginning("action " + name), cancel_action);
           }))
      .def("define_other_actions", with_world(+[](World& world) {
             world.on_action(beginning("act"));
             world.on_cancel(cancel_action);
           }))
      .def("define_internal_action", with_world(+[](World& world, Text name) {
             world.define_internal_action(
                 name, [key = lasting_key("internal " + name)](Invocation& invocation) {
                   return invoke(key, invocation);
                 });
           }))
      .def("define_function", with_world(+[](World& world, Text name) {
             world.define_function(name,
                                   [key = lasting_key("function " + name)](const List& arguments) {
                                     return evaluate(key, arguments);
                                   });
           }))
      .def("define_artifact",
           with_world(+[](World& world, Text name, const std::vector<std::string>& operations) {
             world.define_artifact(name, artifact_class_under("artifact " + name, operations));
           }))
      .def("set_environment",
           with_world(+[](World& world, const std::shared_ptr<Environment>& environment) {
             world.set_environment(environment);
           }))
      .def("set_hooks",
           with_world(+[](World& world, Text agent, Text prefix, const py::dict& hooks) {
             world.set_hooks(agent, hooks_under(prefix, hooks));
           }))
      .def("define_agent_class",
           with_world(+[](World& world, Text name, Text prefix, const py::dict& hooks) {
             world.define_agent_class(name, hooks_under(prefix, hooks));
           }))
      .def("name_policy", with_world(+[](World& world, Text agent, Text policy) {
             world.reconsider(agent, std::string_view(policy));
           }))
      .def("define_policy", with_world(+[](World& world, Text agent) {
             world.reconsider(agent, [key = "policy " + agent](const Dilemma& dilemma) {
               return ask_policy(key, dilemma);
             });
           }));
}

void bind_agents(py::class_<Host>& host) {
  host.def("load",
           [](Host& self, const std::vector<std::string>& names) {
             const std::vector<std::filesystem::path> paths(names.begin(), names.end());
             self.use_without_gil([&](World& world) { world.load(paths); });
           })
      .def("add_agents",
           [](Host& self, Text name, Text source, std::optional<std::uint32_t> count) {
             self.use_without_gil([&](World& world) {
               count ? world.add_agents(name, source, *count) : world.add_agent(name, source);
             });
           })
      .def("add_belief", with_world(+[](World& world, Text agent, py::handle belief) {
             world.add_belief(agent, literal_from(belief));
           }))
      .def("add_beliefs",
           [](Host& self, Text agent, const std::optional<std::string>& name, py::handle items) {
             const auto beliefs = name ? literals_from_rows(*name, items) : literals_from(items);
             self.use_without_gil([&](World& world) { world.add_beliefs(agent, beliefs); });
           })
      .def("remove_belief", with_world(+[](World& world, Text agent, py::handle pattern) {
             world.remove_belief(agent, literal_from(pattern));
           }))
      .def("add_goal", with_world(+[](World& world, Text agent, py::handle goal) {
             world.add_goal(agent, literal_from(goal));
           }))
      .def("query",
           [](Host& self, Text agent, Text formula) {
             return to_python_solutions(
                 self.use_without_gil([&](World& world) { return world.query(agent, formula); }));
           })
      .def("find", with_world(+[](World& world, Text agent, py::handle pattern) {
             return to_python_literals(world.find(agent, literal_from(pattern)));
           }))
      .def("portrait", with_world(+[](World& world, Text agent) {
             return to_python_portrait(world.portrait(agent));
           }))
      .def("agents", with_world(+[](World& world) {
             py::list names;
             for (Text name : world.agents()) names.append(to_python_text(name));
             return names;
           }));
}

void bind_running(py::class_<Host>& host) {
  host.def("is_free", [](Host& self) { return self.family->is_free(); })
      .def("claim", [](Host& self) { self.family->claim(); })
      .def("release", [](Host& self) { self.family->release(); })
      .def("open_bell", [](Host& self) { return self.bell->open(); })
      .def("ring_bell", [](Host& self) { self.bell->ring(); })
      .def("close_bell", [](Host& self) { self.bell->close(); })
      .def("step", &Host::step)
      .def("poll",
           [](Host& self, std::optional<std::int64_t> until, std::int64_t budget) {
             const Progress progress = self.poll(
                 until ? std::optional(microseconds(*until)) : std::nullopt, microseconds(budget));
             return py::make_tuple(progress.ending ? static_cast<int>(*progress.ending) : -1,
                                   progress.pause.count());
           })
      .def("finish",
           [](const py::object& self, py::handle action, py::handle result) {
             finish_action(self, *self.cast<Host&>().content, action, result);
           })
      .def("post", [](Host& self) { self.content->post([](World&) { run_posted_task(); }); })
      .def("interrupt",
           [](Host& self) {
             self.content->interrupt();
             self.bell->ring();
           })
      .def("keep_alive", with_world(+[](World& world, bool is_kept) { world.keep_alive(is_kept); }))
      .def("advance",
           with_world(+[](World& world, std::int64_t time) { world.advance(microseconds(time)); }))
      .def("close",
           [](Host& self, std::int64_t grace) {
             self.use_without_gil([&](World& world) { world.close(microseconds(grace)); });
           })
      .def("elapsed", with_world(+[](World& world) { return world.elapsed().count(); }))
      .def("seed", with_world(+[](World& world) { return world.seed(); }))
      .def("has_drawn_random_numbers",
           with_world(+[](World& world) { return world.has_drawn_random_numbers(); }))
      .def("exit_status", with_world(+[](World& world) { return world.exit_status(); }))
      .def("blocked",
           with_world(+[](World& world) { return to_python_diagnostics(world.blocked()); }));
}

void bind_copying(py::class_<Host>& host) {
  host.def("copy",
           [](Host& self) {
             return self.use([&](World& world, Visit& /*visit*/) {
               return std::make_unique<Host>(self.family, World(world));
             });
           })
      .def("snapshot",
           [](Host& self) {
             return self.use([&](World& world, Visit& /*visit*/) {
               return std::make_unique<SavedState>(self.family, world.snapshot());
             });
           })
      .def("restore", [](Host& self, const SavedState& state) {
        if (state.family != self.family)
          refuse("the snapshot is of another world", "restore it there, or into a copy of that");
        self.use([&](World& world, Visit& /*visit*/) { world.restore(*state.content); });
      });
}

void bind_environment(py::module_& module) {
  using Agent = const std::optional<std::string>&;
  py::class_<Environment, std::shared_ptr<Environment>>(module, "Environment", py::dynamic_attr())
      .def(py::init([](bool is_stepped) -> std::shared_ptr<Environment> {
        if (is_stepped) return std::make_shared<SteppedBridge>();
        return std::make_shared<PlainBridge>();
      }))
      .def("add_percept",
           [](Environment& self, Agent agent, py::handle percept) {
             const Literal literal = literal_from(percept);
             agent ? self.add_percept(*agent, literal) : self.add_percept(literal);
           })
      .def("remove_percepts",
           [](Environment& self, Agent agent, py::handle pattern) {
             const Literal literal = literal_from(pattern);
             agent ? self.remove_percepts(*agent, literal) : self.remove_percepts(literal);
           })
      .def("set_percepts",
           [](Environment& self, Agent agent, py::handle percepts) {
             const std::vector<Literal> literals = literals_from(percepts);
             agent ? self.set_percepts(*agent, literals) : self.set_percepts(literals);
           })
      .def("clear_all_percepts", &Environment::clear_all_percepts)
      .def("finish",
           [](const py::object& self, py::handle action, py::handle result) {
             finish_action(self, self.cast<Environment&>(), action, result);
           })
      .def("hold",
           [](Environment& self, py::handle action) {
             dynamic_cast<PlainBridge&>(self).hold(action_from(action));
           })
      .def("after",
           [](Environment& self, std::int64_t delay, std::int64_t timer) {
             self.after(microseconds(delay), [timer] { notify("timer", {timer}); });
           })
      .def("keep_alive", &Environment::keep_alive)
      .def("agents", &Environment::agents)
      .def("elapsed", [](const Environment& self) { return self.elapsed().count(); })
      .def("set_pace",
           [](Environment& self, std::int64_t timeout, std::int64_t interval, int surplus) {
             dynamic_cast<SteppedBridge&>(self).set_pace(
                 {microseconds(timeout), microseconds(interval),
                  static_cast<SteppedEnvironment::Surplus>(surplus)});
           })
      .def("serve", [](const py::object& self) {
        auto& environment = self.cast<Environment&>();
        Visit visit(self.attr("handlers"));
        // After `sys.exit` in a handler, the requests end.
        visit.on_pending = [] { std::cin.setstate(std::ios::eofbit); };
        visit.release_gil();
        const int status = serve_environment(environment);
        visit.raise_pending();
        return status;
      });
}

void translate_error(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const Error& error) {
    const py::object type = py::module_::import("tenet.records").attr("Error");
    const py::object raised = type(to_python_text(error.what()).attr("rstrip")(),
                                   to_python_diagnostics(error.diagnostics()));
    PyErr_SetObject(type.ptr(), raised.ptr());
  }
}

void bind(py::module_& module) {
  py::register_local_exception_translator(translate_error);
  module.attr("version") = version();
  module.def("parse", [](Text source) { return to_python(Value::parse(source)); });
  module.def("text", [](py::handle value) { return to_python_text(value_from(value).text()); });

  module.def("serve_artifact", &serve_python_artifact);

  const py::class_<SavedState> snapshot(module, "Snapshot");
  py::class_<Host> host(module, "World", py::dynamic_attr());
  host.def(py::init(&make_host));
  bind_environment(module);
  bind_handlers(host);
  bind_agents(host);
  bind_running(host);
  bind_copying(host);
}

}  // namespace
}  // namespace tenet::python

PYBIND11_MODULE(_native, module) { tenet::python::bind(module); }
