// Values to and from the Python objects of tenet/terms.py. Everything here needs the GIL.
#pragma once

#include <pybind11/pybind11.h>

#include <tenet/tenet.hpp>

namespace tenet::python {

namespace py = pybind11;

// Bytes that are not UTF-8 are replaced.
py::str to_python_text(std::string_view text);
py::object to_python(const Value& value);
py::tuple to_python_tuple(std::span<const Value> values);
// Always a `Literal`, where an argument with only a name would be an `Atom`.
py::object to_python_literal(const Literal& literal);
py::list to_python_literals(std::span<const Literal> literals);
// `inputs` is how many of the arguments its handler takes.
py::object to_python_action(const Action& action, std::size_t inputs);
py::list to_python_diagnostics(std::span<const Diagnostic> diagnostics);

Value value_from(py::handle object);
// These read a plain `str` as AgentSpeak.
Literal literal_from(py::handle object);
std::vector<Literal> literals_from(py::handle iterable);
// One literal with this name for each sequence of values.
std::vector<Literal> literals_from_rows(const std::string& name, py::handle rows);
Action action_from(py::handle object);

// Puts what a handler returned into the arguments that it did not take or, if it took them all,
// into those that are unbound. False if the result means failure.
bool bind_result(List& arguments, std::size_t inputs, py::handle result);
ActionOutcome outcome_from(const Action& action, std::size_t inputs, py::handle result);
// Whether the result is `LATER`.
bool is_later(py::handle result);

}  // namespace tenet::python
