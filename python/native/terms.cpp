#include "terms.hpp"

#include <algorithm>
#include <cmath>

namespace tenet::python {
namespace {

// Past this, a double no longer holds every whole number.
constexpr long long max_exact = 1LL << 53;
// As in the runtime. It also ends the walk of a list that holds itself.
constexpr int max_depth = 500;

py::object owned(PyObject* object) {
  if (object == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(object);
}

struct Names {
  static py::object interned(const char* text) { return owned(PyUnicode_InternFromString(text)); }

  py::module_ terms = py::module_::import("tenet.terms");
  py::object atom = terms.attr("Atom");
  py::object literal = terms.attr("Literal");
  py::object variable = terms.attr("Variable");
  py::object quoted = terms.attr("Quoted");
  py::module_ actions = py::module_::import("tenet.actions");
  py::object action = actions.attr("Action");
  py::object outcome = actions.attr("Outcome");
  py::object later = actions.attr("LATER");
  py::object diagnostic = py::module_::import("tenet.records").attr("Diagnostic");

  py::object name = interned("name");
  py::object args = interned("args");
  py::object annotations = interned("annotations");
  py::object negated = interned("negated");
  py::object space = interned("namespace");
  py::object agent = interned("agent");
  py::object id = interned("id");
  py::object inputs = interned("_inputs");
};

// Never destroyed, since the interpreter goes first. Importing may let other threads run, so a
// guarded static could deadlock.
const Names& names() {
  static const Names* instance = nullptr;
  if (instance == nullptr) instance = new Names;
  return *instance;
}

PyTypeObject* as_type(py::handle type) { return reinterpret_cast<PyTypeObject*>(type.ptr()); }

bool is_a(py::handle object, py::handle type) {
  return PyObject_TypeCheck(object.ptr(), as_type(type)) != 0;
}

std::string type_name(py::handle object) { return Py_TYPE(object.ptr())->tp_name; }

std::string text_from(py::handle text) {
  Py_ssize_t size = 0;
  const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (bytes == nullptr) throw py::error_already_set();
  return {bytes, static_cast<std::size_t>(size)};
}

// Goes past `__setattr__`, which refuses.
void set_field(py::handle object, py::handle field, py::handle value) {
  if (PyObject_GenericSetAttr(object.ptr(), field.ptr(), value.ptr()) != 0)
    throw py::error_already_set();
}

py::object new_literal(py::handle type, const Literal& literal) {
  const Names& known = names();
  py::object object = owned(PyType_GenericAlloc(as_type(type), 0));
  set_field(object, known.name, to_python_text(literal.name));
  set_field(object, known.args, to_python_tuple(literal.arguments));
  set_field(object, known.annotations, to_python_tuple(literal.annotations));
  set_field(object, known.negated, py::bool_(literal.is_negated));
  set_field(object, known.space, to_python_text(literal.space));
  return object;
}

struct ToPython {
  py::object operator()(double number) const {
    const bool is_whole = std::abs(number) <= max_exact && number == std::trunc(number);
    return owned(is_whole ? PyLong_FromLongLong(static_cast<long long>(number))
                          : PyFloat_FromDouble(number));
  }
  py::object operator()(const std::string& text) const { return to_python_text(text); }
  py::object operator()(Variable variable) const { return names().variable(variable.number); }
  py::object operator()(const Quoted& quoted) const {
    return names().quoted(to_python_text(quoted.source));
  }
  py::object operator()(const List& items) const {
    py::list list(items.size());
    for (std::size_t i = 0; i < items.size(); ++i)
      PyList_SET_ITEM(list.ptr(), i, to_python(items[i]).release().ptr());
    return list;
  }
  py::object operator()(const Literal& literal) const {
    if (!literal.arguments.empty() || !literal.annotations.empty() || literal.is_negated ||
        !literal.space.empty())
      return to_python_literal(literal);
    if (literal.name == "true" || literal.name == "false") return py::bool_(literal.name == "true");
    if (literal.name == "none") return py::none();
    return owned(PyObject_CallOneArg(names().atom.ptr(), to_python_text(literal.name).ptr()));
  }
};

Value value_at(py::handle object, int depth);

List list_at(py::handle sequence, int depth) {
  if (depth > max_depth) throw py::value_error("a value is past the limit of 500 levels");
  // A tuple, because converting an item may run code that changes a list.
  const auto items =
      py::reinterpret_steal<py::tuple>(owned(PySequence_Tuple(sequence.ptr())).release());
  List list;
  list.reserve(items.size());
  for (const py::handle item : items) list.push_back(value_at(item, depth + 1));
  return list;
}

Literal literal_at(py::handle object, int depth) {
  const Names& known = names();
  Literal literal(text_from(object.attr(known.name)), list_at(object.attr(known.args), depth),
                  list_at(object.attr(known.annotations), depth));
  literal.is_negated = object.attr(known.negated).ptr() == Py_True;
  literal.space = text_from(object.attr(known.space));
  return literal;
}

double exact_number(py::handle integer) {
  int overflow = 0;
  const long long number = PyLong_AsLongLongAndOverflow(integer.ptr(), &overflow);
  if (overflow != 0 || number > max_exact || number < -max_exact)
    throw py::value_error("an integer beyond 2**53 would be rounded: pass it as a str or a float");
  return static_cast<double>(number);
}

bool is_row(py::handle object) {
  PyObject* const raw = object.ptr();
  return PySequence_Check(raw) != 0 && !PyUnicode_Check(raw) && !PyBytes_Check(raw) &&
         !PyByteArray_Check(raw);
}

Value value_at(py::handle object, int depth) {
  PyObject* const raw = object.ptr();
  if (PyBool_Check(raw)) return raw == Py_True;
  if (PyLong_Check(raw)) return exact_number(object);
  if (PyFloat_Check(raw)) return PyFloat_AS_DOUBLE(raw);
  if (object.is_none()) return atom("none");
  const Names& known = names();
  if (is_a(object, known.atom)) return atom(text_from(object));
  if (PyUnicode_Check(raw)) return text_from(object);
  if (PyList_Check(raw) || PyTuple_Check(raw)) return list_at(object, depth);
  if (is_a(object, known.literal)) return literal_at(object, depth);
  if (is_a(object, known.variable)) return Variable{object.attr("number").cast<int>()};
  if (is_a(object, known.quoted)) return Quoted{text_from(object.attr("source"))};
  // The arrays and scalars of NumPy and its kin.
  if (py::hasattr(object, "tolist") && depth <= max_depth)
    return value_at(object.attr("tolist")(), depth + 1);
  if (is_row(object)) return list_at(object, depth);
  if (PyNumber_Check(raw) != 0) return PyFloat_AS_DOUBLE(owned(PyNumber_Float(raw)).ptr());
  throw py::type_error("a " + type_name(object) +
                       " is not a term: use numbers, str, bool, None, lists, Atom and Literal");
}

bool is_truth(py::handle object) {
  return PyBool_Check(object.ptr()) ||
         std::string_view(Py_TYPE(object.ptr())->tp_name).starts_with("numpy.bool");
}

bool means_false(py::handle object) { return is_truth(object) && PyObject_Not(object.ptr()) == 1; }

std::vector<std::size_t> output_positions(const List& arguments, std::size_t inputs,
                                          py::handle result) {
  std::vector<std::size_t> positions;
  for (std::size_t i = inputs; i < arguments.size(); ++i) positions.push_back(i);
  if (!positions.empty() || result.is_none() || is_truth(result)) return positions;
  for (std::size_t i = 0; i < arguments.size(); ++i)
    if (arguments[i].is<Variable>()) positions.push_back(i);
  return positions;
}

bool bind_at(List& arguments, std::span<const std::size_t> positions, py::handle result) {
  if (positions.empty()) return !means_false(result);
  if (positions.size() == 1) {
    Value& argument = arguments[positions[0]];
    if (result.is_none() && !argument.is<Variable>() && argument != Value(atom("none")))
      throw py::type_error("the handler neither takes nor returns the last argument, " +
                           argument.text());
    argument = value_from(result);
    return true;
  }
  if (means_false(result)) return false;
  List values = is_row(result) ? list_at(result, 0) : List();
  if (values.size() != positions.size())
    throw py::type_error("the handler must return a tuple of " + std::to_string(positions.size()) +
                         " values, one for each argument that it does not take");
  for (std::size_t i = 0; i < values.size(); ++i) arguments[positions[i]] = std::move(values[i]);
  return true;
}

}  // namespace

py::str to_python_text(std::string_view text) {
  return py::reinterpret_steal<py::str>(
      owned(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"))
          .release());
}

py::object to_python(const Value& value) { return std::visit(ToPython(), value.content); }

py::tuple to_python_tuple(std::span<const Value> values) {
  py::tuple tuple(values.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    PyTuple_SET_ITEM(tuple.ptr(), i, to_python(values[i]).release().ptr());
  return tuple;
}

py::object to_python_literal(const Literal& literal) {
  return new_literal(names().literal, literal);
}

py::list to_python_literals(std::span<const Literal> literals) {
  py::list list;
  for (const Literal& literal : literals) list.append(to_python_literal(literal));
  return list;
}

py::object to_python_action(const Action& action, std::size_t inputs) {
  const Names& known = names();
  py::object object = new_literal(known.action, action);
  set_field(object, known.agent, to_python_text(action.agent));
  set_field(object, known.id, py::int_(action.id));
  set_field(object, known.inputs, py::int_(inputs));
  return object;
}

py::list to_python_diagnostics(std::span<const Diagnostic> diagnostics) {
  py::list list;
  for (const Diagnostic& each : diagnostics)
    list.append(names().diagnostic(
        each.severity == Diagnostic::Severity::Error ? "error" : "warning", each.code,
        to_python_text(each.file), each.line, each.column, to_python_text(each.message),
        to_python_text(each.help), to_python_text(each.text)));
  return list;
}

Value value_from(py::handle object) { return value_at(object, 0); }

Literal literal_from(py::handle object) {
  if (is_a(object, names().literal)) return literal_at(object, 0);
  if (is_a(object, names().atom)) return atom(text_from(object));
  if (PyUnicode_Check(object.ptr())) return text_from(object);
  throw py::type_error("expected a Literal or AgentSpeak text, not a " + type_name(object));
}

std::vector<Literal> literals_from(py::handle iterable) {
  if (PyUnicode_Check(iterable.ptr()))
    throw py::type_error("expected several literals, not one str: put it in a list");
  std::vector<Literal> literals;
  literals.reserve(py::len_hint(iterable));
  for (const py::handle item : iterable) literals.push_back(literal_from(item));
  return literals;
}

std::vector<Literal> literals_from_rows(const std::string& name, py::handle rows) {
  if (PyUnicode_Check(rows.ptr())) throw py::type_error("expected rows of values, not a str");
  std::vector<Literal> literals;
  literals.reserve(py::len_hint(rows));
  for (const py::handle row : rows)
    literals.emplace_back(name, is_row(row) ? list_at(row, 0) : List{value_from(row)});
  return literals;
}

Action action_from(py::handle object) {
  const Names& known = names();
  if (!is_a(object, known.action))
    throw py::type_error("expected an Action, not a " + type_name(object));
  return {literal_at(object, 0), text_from(object.attr(known.agent)),
          object.attr(known.id).cast<std::uint64_t>()};
}

bool bind_result(List& arguments, std::size_t inputs, py::handle result) {
  if (inputs + 1 == arguments.size()) return bind_at(arguments, {&inputs, 1}, result);
  return bind_at(arguments, output_positions(arguments, inputs, result), result);
}

ActionOutcome outcome_from(const Action& action, std::size_t inputs, py::handle result) {
  if (is_a(result, names().outcome)) {
    const py::object failure = result.attr("failure");
    const py::object whole = result.attr("result");
    ActionOutcome outcome;
    if (!failure.is_none()) {
      outcome = {.succeeded = false, .message = text_from(failure)};
    } else if (!whole.is_none()) {
      outcome.result = literal_from(whole);
    } else {
      outcome = outcome_from(action, inputs, result.attr("value"));
    }
    outcome.yields = literals_from(result.attr("yields"));
    outcome.takes = std::chrono::microseconds(result.attr("_microseconds").cast<std::int64_t>());
    return outcome;
  }
  const std::vector<std::size_t> positions = output_positions(action.arguments, inputs, result);
  if (positions.empty()) return {.succeeded = !means_false(result)};
  ActionOutcome outcome{.result = static_cast<const Literal&>(action)};
  if (!bind_at(outcome.result->arguments, positions, result)) return {.succeeded = false};
  return outcome;
}

bool is_later(py::handle result) { return result.is(names().later); }

}  // namespace tenet::python
