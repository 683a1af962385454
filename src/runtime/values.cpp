#include "runtime/values.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <ostream>

#include "runtime/diagnostics.hpp"
#include "syntax/parse.hpp"
#include "syntax/plain_data.hpp"
#include "term/bindings.hpp"
#include "term/collection.hpp"
#include "term/error.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"
#include "term/rewrite.hpp"

namespace tenet {
namespace {

// Values are copied and destroyed by recursion, and share no parts.
constexpr int max_value_depth = 500;
constexpr std::size_t max_value_parts = std::size_t{1} << 22;
// Variables that have no number are given one from here on.
constexpr int first_anonymous = 1 << 24;

std::string source_of(const Term& term) {
  std::string name;
  const auto name_of = [&](std::uint32_t index) -> std::string_view {
    return name = index < first_anonymous ? fmt::format("V{}", index) : "_";
  };
  return to_text(term, {.variable_name = name_of, .readable = true});
}

Clause clause_from(std::string_view source) {
  if (Term plain = read_plain_data(source)) return {.term = std::move(plain)};
  Problems problems;
  std::optional<Clause> clause = parse_term(source, "the text", problems);
  if (!clause) throw Error(to_diagnostics(problems));
  return std::move(*clause);
}

class ValueMaker {
 public:
  void make(const Term& term, Value::Content& into, int depth) {
    if (term.is_number()) {
      into = term.number();
    } else if (term.is_string()) {
      into.emplace<std::string>(term.text());
    } else if (term.is_variable()) {
      into = Variable{static_cast<int>(term.index())};
    } else if (term.is_list() && list_end(term).is_nil()) {
      fill(into.emplace<List>(), elements(term), length(term), depth);
    } else if (term.is_collection()) {
      make(members_of(term.collection()), into, depth);
    } else if (term.is_literal() && list_end(term.annotations()).is_nil()) {
      make(term, into.emplace<Literal>(), depth);
    } else {
      into = Quoted{source_of(term)};
    }
  }

  void make(const Term& literal, Literal& into, int depth) {
    const Symbol& symbol = literal.symbol();
    into.name = symbol.name;
    into.is_negated = symbol.negated;
    if (symbol.space) into.space = symbol.space.name();
    if (!literal.is_structure()) return;
    fill(into.arguments, literal.args(), symbol.arity, depth);
    fill(into.annotations, elements(literal.annotations()), length(literal.annotations()), depth);
  }

  template <class Terms>
  void fill(List& list, const Terms& terms, std::size_t count, int depth) {
    if (count == 0) return;
    if (depth == max_value_depth || (parts_ += count) > max_value_parts)
      throw StepError("nesting_limit",
                      fmt::format("a term for the host is past the limit of {} levels or {} parts",
                                  max_value_depth, max_value_parts));
    list.reserve(count);
    for (const Term& term : terms) make(term, list.emplace_back().content, depth + 1);
  }

 private:
  static Term members_of(const Collection& collection) {
    if (collection.kind != Collection::Kind::Map) return collection.contents();
    ListBuilder pairs;
    for (const auto& [key, value] : collection.entries) pairs.add(list_of({key, value}));
    return pairs.finish();
  }

  std::size_t parts_ = 0;
};

class TermMaker {
 public:
  Term make(const Value& value, int depth) {
    return std::visit([this, depth](const auto& each) { return this->make_from(each, depth); },
                      value.content);
  }

  Term make_from(const Literal& literal, int depth) {
    const bool has_space = !literal.space.empty() && literal.space != words.default_space.name();
    Term functor = intern({.name = literal.name,
                           .arity = static_cast<std::uint32_t>(literal.arguments.size()),
                           .negated = literal.is_negated,
                           .space = has_space ? Term::atom(literal.space) : Term()});
    if (literal.arguments.empty() && literal.annotations.empty()) return functor;
    Stack<Term, 8> arguments;
    for (const Value& argument : literal.arguments) arguments.push(make(argument, deeper(depth)));
    return Term::structure(functor, arguments.from(0),
                           literal.annotations.empty()
                               ? Term::nil()
                               : annotation_set(make_from(literal.annotations, depth)));
  }

 private:
  static int deeper(int depth) {
    if (depth == max_value_depth)
      throw_usage_error(fmt::format("a value is past the limit of {} levels", max_value_depth));
    return depth + 1;
  }

  // Other patterns of NaN are what terms are made of.
  static Term make_from(double number, int /*depth*/) {
    return Term::number(std::isnan(number) ? std::numeric_limits<double>::quiet_NaN() : number);
  }
  static Term make_from(const std::string& text, int /*depth*/) {
    if (text.size() > max_text_bytes)
      throw_usage_error(fmt::format("a string is past the limit of {} bytes", max_text_bytes));
    return Term::string(text);
  }
  Term make_from(Variable variable, int /*depth*/) {
    if (variable.number >= first_anonymous)
      throw_usage_error(fmt::format("a variable's number must be under {}", first_anonymous));
    return Term::variable(variable.number >= 0 ? variable.number : anonymous_++);
  }
  Term make_from(const List& list, int depth) {
    ListBuilder items;
    for (const Value& item : list) items.add(make(item, deeper(depth)));
    return items.finish();
  }
  Term make_from(const Quoted& quoted, int depth) {
    const Clause clause = clause_from(quoted.source);
    std::vector<Term> variables;
    for (const std::string& name : clause.variables) {
      Variable variable;
      const char* end = name.data() + name.size();
      if (!name.starts_with('V') ||
          std::from_chars(name.data() + 1, end, variable.number).ptr != end)
        variable = {};
      variables.push_back(make_from(variable, depth));
    }
    return map_variables(clause.term, [&](std::uint32_t index) { return variables[index]; });
  }

  int anonymous_ = first_anonymous;
};

template <class Kind>
const Kind& content_of(const Value& value, std::string_view what) {
  const Kind* content = std::get_if<Kind>(&value.content);
  if (content == nullptr) throw_usage_error(fmt::format("{:.200} is not {}", value.text(), what));
  return *content;
}

}  // namespace

Value to_value(const Term& term) {
  Value value;
  ValueMaker().make(term, value.content, 0);
  return value;
}

void read_literal(const Term& literal, Literal& into) { ValueMaker().make(literal, into, 0); }

Literal to_literal(const Term& literal) {
  Literal result;
  read_literal(literal, result);
  return result;
}

List to_values(std::span<const Term> terms) {
  List values;
  ValueMaker().fill(values, terms, terms.size(), 0);
  return values;
}

Term to_term(const Value& value) {
  Term term = TermMaker().make(value, 0);
  return term.is_open() ? renumbered(term) : term;
}

Term to_term(const Literal& literal) {
  Term term = TermMaker().make_from(literal, 0);
  return term.is_open() ? renumbered(term) : term;
}

std::string current_exception_message() {
  try {
    throw;
  } catch (const Error& error) {
    return error.diagnostics().empty() ? error.what() : error.diagnostics().front().message;
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "an exception that is no std::exception";
  }
}

Literal::Literal() = default;

Literal::Literal(const char* source) : Literal(std::string(source)) {}

Literal::Literal(const std::string& source) {
  Value value = Value::parse(source);
  if (!value.is<Literal>()) throw_usage_error(source + " is not a literal");
  *this = std::move(std::get<Literal>(value.content));
}

Literal::Literal(std::string functor, List values)
    : name(std::move(functor)), arguments(std::move(values)) {}

Literal::Literal(std::string functor, List values, List notes)
    : name(std::move(functor)), arguments(std::move(values)), annotations(std::move(notes)) {}

const Value& Literal::operator[](std::size_t position) const {
  if (position >= arguments.size())
    throw_usage_error(fmt::format("{:.200} has no argument at position {}", text(), position));
  return arguments[position];
}

std::string Literal::text() const { return source_of(TermMaker().make_from(*this, 0)); }

bool operator==(const Literal& a, const Literal& b) {
  return a.name == b.name && a.is_negated == b.is_negated && a.space == b.space &&
         a.arguments == b.arguments && a.annotations == b.annotations;
}

Literal atom(std::string name) { return {std::move(name), {}}; }

Value Value::parse(std::string_view source) {
  try {
    return to_value(clause_from(source).term);
  } catch (const StepError& error) {
    throw_usage_error(error.what());
  }
}

double Value::number() const { return content_of<double>(*this, "a number"); }

int Value::integer() const {
  const double value = number();
  if (value != std::trunc(value) || std::abs(value) > std::numeric_limits<int>::max())
    throw_usage_error(text() + " is not a whole number that fits an int");
  return static_cast<int>(value);
}

const std::string& Value::string() const {
  const auto* word = std::get_if<Literal>(&content);
  return word != nullptr && word->arguments.empty() && !word->is_negated
             ? word->name
             : content_of<std::string>(*this, "a string or an atom");
}

const Literal& Value::literal() const { return content_of<Literal>(*this, "a literal"); }

const List& Value::list() const { return content_of<List>(*this, "a list"); }

std::string Value::text() const { return source_of(TermMaker().make(*this, 0)); }

bool operator==(const Value& a, const Value& b) { return a.content == b.content; }

std::ostream& operator<<(std::ostream& out, const Literal& literal) {
  return out << literal.text();
}

std::ostream& operator<<(std::ostream& out, const Value& value) { return out << value.text(); }

}  // namespace tenet
