#include "callbacks.hpp"

#include <unistd.h>

namespace tenet::python {
namespace {

// They are all collected before the agent tries the first, so an endless generator has to end.
constexpr std::size_t max_solutions = 1'000'000;

thread_local Visit* innermost_visit = nullptr;

// An interpreter that is shutting down ends a daemon thread that asks for the GIL by unwinding its
// stack, which the runtime's frames would not survive. The thread waits for the exit instead.
template <class Call>
auto or_wait_for_exit(Call call) {
  try {
    return call();
  } catch (...) {
    for (;;) pause();
  }
}

py::object call_python(py::handle function, const py::tuple& arguments, py::handle keywords = {}) {
  PyObject* const result = or_wait_for_exit(
      [&] { return PyObject_Call(function.ptr(), arguments.ptr(), keywords.ptr()); });
  if (result == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

// A function that takes an action's arguments; see `Handler` in tenet/actions.py.
struct Handler {
  explicit Handler(const py::object& fields)
      : function(py::reinterpret_borrow<py::object>(PyTuple_GET_ITEM(fields.ptr(), 0))),
        inputs(PyLong_AsSize_t(PyTuple_GET_ITEM(fields.ptr(), 1))),
        takes_agent(PyTuple_GET_ITEM(fields.ptr(), 2) == Py_True),
        takes_action(PyTuple_GET_ITEM(fields.ptr(), 3) == Py_True) {}

  py::object call(const List& arguments, const std::string& agent, const Action* action) const {
    const py::tuple values =
        to_python_tuple(std::span(arguments).first(std::min(inputs, arguments.size())));
    if (!takes_agent && !takes_action) return call_python(function, values);
    const py::dict keywords;
    if (takes_agent) keywords["agent"] = to_python_text(agent);
    if (takes_action && action != nullptr) keywords["action"] = to_python_action(*action, inputs);
    return call_python(function, values, keywords);
  }

  py::object function;
  std::size_t inputs;
  bool takes_agent;
  bool takes_action;
};

bool is_awaitable(py::handle object) {
  const PyAsyncMethods* const methods = Py_TYPE(object.ptr())->tp_as_async;
  return methods != nullptr && methods->am_await != nullptr;
}

}  // namespace

// Holds the GIL for one callback.
class Callback {
 public:
  Callback() : visit_(current_visit()), was_released_(visit_.released_ != nullptr) {
    visit_.acquire_gil();
  }
  Callback(const Callback&) = delete;
  Callback& operator=(const Callback&) = delete;
  ~Callback() {
    if (was_released_ && !visit_.keeps_gil) visit_.release_gil();
  }

  // Null if there is none.
  py::object find(const char* key) const {
    return py::reinterpret_borrow<py::object>(PyDict_GetItemString(visit_.handlers.ptr(), key));
  }
  py::object handler(py::handle key) const {
    PyObject* const found = PyDict_GetItem(visit_.handlers.ptr(), key.ptr());
    if (found == nullptr)
      throw std::runtime_error("this world has no handler for " + key.cast<std::string>());
    return py::reinterpret_borrow<py::object>(found);
  }
  template <class... Arguments>
  py::object call(const std::string& key, Arguments&&... arguments) const {
    return call_python(handler(to_python_text(key)),
                       py::make_tuple(std::forward<Arguments>(arguments)...));
  }

  template <class Body>
  void observing(Body body) {
    try {
      body();
    } catch (py::error_already_set& error) {
      leave_for_caller(error);
    }
  }

  template <class Body>
  auto failing(Body body) {
    try {
      try {
        return body();
      } catch (const py::builtin_exception& error) {
        error.set_error();
        throw py::error_already_set();
      }
    } catch (py::error_already_set& error) {
      throw std::runtime_error(explain(error));
    }
  }

  // The runtime holds back actions once it is interrupted, but cannot stop within a round.
  void refuse_if_cut_short() const {
    if (visit_.is_cut_short) throw std::runtime_error("the run was interrupted");
  }

 private:
  static Visit& current_visit() {
    if (innermost_visit == nullptr) throw std::logic_error("a callback came on a foreign thread");
    return *innermost_visit;
  }

  void leave_for_caller(const py::error_already_set& error) {
    if (visit_.pending) return;
    visit_.pending = error;
    if (visit_.on_pending) visit_.on_pending();
  }

  std::string explain(const py::error_already_set& error) {
    if (!error.matches(PyExc_Exception)) {
      visit_.is_cut_short = true;
      leave_for_caller(error);
      return "the run was interrupted";
    }
    if (error.trace()) PyException_SetTraceback(error.value().ptr(), error.trace().ptr());
    std::string text = Py_TYPE(error.value().ptr())->tp_name;
    observing([&] { text = call("explain", error.value()).cast<std::string>(); });
    return text;
  }

  Visit& visit_;
  bool was_released_;
};

Visit::Visit(py::dict table)
    : handlers(std::move(table)), outer_(std::exchange(innermost_visit, this)) {}

Visit::~Visit() {
  acquire_gil();
  innermost_visit = outer_;
}

void Visit::release_gil() {
  if (released_ == nullptr) released_ = PyEval_SaveThread();
}

void Visit::acquire_gil() {
  if (released_ == nullptr) return;
  const auto start = std::chrono::steady_clock::now();
  or_wait_for_exit([this] { PyEval_RestoreThread(std::exchange(released_, nullptr)); });
  waited_for_gil += std::chrono::steady_clock::now() - start;
}

void Visit::raise_pending() {
  acquire_gil();
  if (pending) throw py::error_already_set(*pending);
}

void tell_output(const Output& output) {
  Callback callback;
  callback.observing([&] {
    callback.call("output", to_python_text(output.agent), to_python_text(output.text),
                  to_python_text(output.formatted));
  });
}

void tell_diagnostic(const Diagnostic& diagnostic) {
  Callback callback;
  if (!callback.find("diagnostic")) return;
  callback.observing(
      [&] { callback.call("diagnostic", to_python_diagnostics({&diagnostic, 1})[0]); });
}

void tell_transition(const Transition& entry) {
  Callback callback;
  callback.observing([&] {
    py::list causes;
    for (const std::uint64_t cause : entry.causes) causes.append(cause);
    const py::dict details;
    for (const auto& [name, text] : entry.details)
      details[to_python_text(name)] = to_python_text(text);
    callback.call("trace", entry.seq, entry.time, to_python_text(entry.agent), entry.kind, entry.to,
                  to_python_text(entry.subject), to_python_text(entry.reason), causes,
                  to_python_text(entry.file), entry.line, details);
  });
}

void run_posted_task() {
  Callback callback;
  callback.observing([&] { callback.call("task"); });
}

py::handle lasting_key(const std::string& text) {
  PyObject* key = to_python_text(text).release().ptr();
  PyUnicode_InternInPlace(&key);
  return key;
}

namespace {

std::optional<ActionOutcome> perform_with(Callback& callback, const Handler& handler,
                                          const Action& action, const char* awaiter) {
  return callback.failing([&]() -> std::optional<ActionOutcome> {
    const py::object result = handler.call(action.arguments, action.agent, &action);
    if (is_later(result)) return std::nullopt;
    if (!is_awaitable(result)) return outcome_from(action, handler.inputs, result);
    callback.call(awaiter, to_python_action(action, handler.inputs), result);
    return std::nullopt;
  });
}

}  // namespace

std::optional<ActionOutcome> perform(py::handle key, const Action& action) {
  Callback callback;
  return perform_with(callback, Handler(callback.handler(key)), action, "await");
}

std::optional<ActionOutcome> perform_in_environment(const Action& action) {
  Callback callback;
  const py::object method = callback.find(("method " + action.name).c_str());
  return perform_with(callback, Handler(method ? method : callback.handler(py::str("act"))), action,
                      "await method");
}

void cancel_action(const Action& action) {
  Callback callback;
  if (!callback.find("cancel")) return;
  callback.failing(
      [&] { callback.call("cancel", to_python_action(action, action.arguments.size())); });
}

bool invoke(py::handle key, Invocation& invocation) {
  Callback callback;
  callback.refuse_if_cut_short();
  return callback.failing([&] {
    const Handler handler(callback.handler(key));
    const py::object result = handler.call(invocation.arguments, invocation.agent, nullptr);
    if (is_awaitable(result) || is_later(result))
      throw py::type_error("an internal action cannot wait: make it an action");
    if (PyIter_Check(result.ptr()) == 0)
      return bind_result(invocation.arguments, handler.inputs, result);
    std::size_t count = 0;
    while (PyObject* const next = or_wait_for_exit([&] { return PyIter_Next(result.ptr()); })) {
      const auto solution = py::reinterpret_steal<py::object>(next);
      if (++count > max_solutions)
        throw py::value_error("an internal action is past the limit of 1,000,000 solutions");
      if (bind_result(invocation.arguments, handler.inputs, solution)) invocation.offer();
    }
    if (PyErr_Occurred() != nullptr) throw py::error_already_set();
    return false;
  });
}

double evaluate(py::handle key, const List& arguments) {
  Callback callback;
  callback.refuse_if_cut_short();
  return callback.failing([&] {
    const py::object result = call_python(callback.handler(key), to_python_tuple(arguments));
    const double number = PyFloat_AsDouble(result.ptr());
    if (PyErr_Occurred() != nullptr) throw py::error_already_set();
    return number;
  });
}

namespace {

py::tuple describe(const PendingEvent& event) {
  return py::make_tuple(event.kind, to_python_literal(event.literal));
}

py::object describe(const ApplicablePlan& plan) { return to_python_literal(plan.label); }

py::tuple describe(const ReadyIntention& intention) {
  return py::make_tuple(intention.id, describe(intention.origin),
                        to_python_literal(intention.plan));
}

template <class Choice, class... Context>
std::size_t choose(const std::string& key, const std::string& agent,
                   std::span<const Choice> choices, const Context&... context) {
  Callback callback;
  return callback.failing([&] {
    py::list described;
    for (const Choice& choice : choices) described.append(describe(choice));
    return py::cast<std::size_t>(
        callback.call(key, to_python_text(agent), describe(context)..., described));
  });
}

Revision revise(const std::string& key, const std::string& agent, const Revision& revision) {
  Callback callback;
  return callback.failing([&] {
    const py::tuple revised =
        callback.call(key, to_python_text(agent), to_python_literals(revision.removed),
                      to_python_literals(revision.added));
    return Revision{literals_from(revised[0]), literals_from(revised[1])};
  });
}

}  // namespace

Hooks hooks_under(const std::string& prefix, const py::dict& wanted) {
  Hooks hooks;
  const auto choosing = [&](const char* name) {
    return [key = prefix + name](Hooks::Name agent, auto choices) {
      return choose(key, agent, choices);
    };
  };
  if (wanted.contains("select_event")) hooks.select_event = choosing("select_event");
  if (wanted.contains("select_intention")) hooks.select_intention = choosing("select_intention");
  if (wanted.contains("select_plan"))
    hooks.select_plan = [key = prefix + "select_plan"](Hooks::Name agent, const PendingEvent& event,
                                                       std::span<const ApplicablePlan> plans) {
      return choose(key, agent, plans, event);
    };
  if (wanted.contains("revise_beliefs"))
    hooks.revise_beliefs = [key = prefix + "revise_beliefs"](Hooks::Name agent,
                                                             const Revision& revision) {
      return revise(key, agent, revision);
    };
  return hooks;
}

Verdict ask_policy(const std::string& key, const Dilemma& dilemma) {
  Callback callback;
  return callback.failing([&] {
    const py::tuple verdict = callback.call(
        key, to_python_text(dilemma.current), to_python_text(dilemma.candidate),
        dilemma.current_utility, dilemma.candidate_utility, dilemma.is_outranked, dilemma.actions,
        dilemma.has_changed, dilemma.has_lapsed, dilemma.has_better_option, dilemma.thinking_ms,
        dilemma.thinking_cost, dilemma.pays);
    return Verdict{verdict[0].cast<bool>(), verdict[1].cast<std::string>()};
  });
}

void notify(const std::string& key, const List& arguments) {
  Callback callback;
  if (const py::object handler = callback.find(key.c_str()))
    callback.failing([&] { call_python(handler, to_python_tuple(arguments)); });
}

int count_steps(const Action& action) {
  Callback callback;
  if (!callback.find("steps_for")) return 1;
  return callback.failing([&] {
    return callback.call("steps_for", to_python_action(action, action.arguments.size()))
        .cast<int>();
  });
}

}  // namespace tenet::python
