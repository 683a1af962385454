// How C++ calls back into Python.
//
// No C++ closure holds a Python object, where the garbage collector could not see it. A closure
// holds a key, and looks it up in the `handlers` of the object that Python is calling into. That
// also gives each copy of a world its own handlers.
#pragma once

#include "terms.hpp"

namespace tenet::python {

// One call from Python into C++ that may call back. Made and destroyed with the GIL.
class Visit {
 public:
  explicit Visit(py::dict table);
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit();

  void release_gil();
  void acquire_gil();
  // Raises what a callback left for the caller.
  void raise_pending();

  const py::dict handlers;
  // Whether a callback leaves the GIL held for the next. Getting it back from a busy thread takes
  // milliseconds, and Python code still hands it over when another thread asks.
  bool keeps_gil = false;
  std::chrono::steady_clock::duration waited_for_gil{};
  std::optional<py::error_already_set> pending;
  // Ctrl-C or `sys.exit` has ended a callback, and no more of the agents' calls are to be made.
  bool is_cut_short = false;
  std::function<void()> on_pending;

 private:
  friend class Callback;

  Visit* outer_;
  PyThreadState* released_ = nullptr;
};

// A key that is quick to look up, for the handlers that agents call most. It is never freed, so a
// closure may hold it.
py::handle lasting_key(const std::string& text);

// Each of these calls the handler under `key`, on the thread of a `Visit`.

// An exception from these is left for the caller of the visit.
void tell_output(const Output& output);
void tell_diagnostic(const Diagnostic& diagnostic);
void tell_transition(const Transition& entry);
void run_posted_task();

// From the rest it becomes a C++ exception, whose message has the traceback.

// These two give nothing if the action is to be finished later.
std::optional<ActionOutcome> perform(py::handle key, const Action& action);
// By the environment's method for it, or else its `act`.
std::optional<ActionOutcome> perform_in_environment(const Action& action);
void cancel_action(const Action& action);
bool invoke(py::handle key, Invocation& invocation);
double evaluate(py::handle key, const List& arguments);
Hooks hooks_under(const std::string& prefix, const py::dict& wanted);
Verdict ask_policy(const std::string& key, const Dilemma& dilemma);
// Does nothing if there is no such handler, as when a world is being destroyed.
void notify(const std::string& key, const List& arguments = {});
int count_steps(const Action& action);

}  // namespace tenet::python
