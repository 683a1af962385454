#include "serve/signatures.hpp"

#include <fmt/format.h>

#include "json/data.hpp"
#include "json/mapping.hpp"
#include "json/schema.hpp"
#include "mind/declared/state.hpp"
#include "serve/desire_types.hpp"
#include "serve/http.hpp"
#include "syntax/lexer.hpp"

namespace tenet::serve {
namespace {

std::string name_of_literal(const Term& literal) {
  return (literal.symbol().negated ? "~" : "") + std::string(literal.name());
}

// The first place of a variable that stands twice in the head is the one that counts.
std::size_t first_place(const Term& head, std::size_t position) {
  return std::ranges::find(head.args(), head[position].bits(), &Term::bits) - head.args().begin();
}

bool is_given(const Signature& signature, std::size_t position) {
  return signature.head[position].is_variable() && !signature.parameters[position].is_out &&
         first_place(signature.head, position) == position;
}

std::vector<Signature> signatures_of(const Agent& agent) {
  const Catalog& catalog = *agent.deliberation->catalog;
  std::vector<Signature> all;
  for (const BeliefDeclaration& belief : catalog.declarations->beliefs)
    all.push_back({Signature::Kind::Belief, belief.head, belief.parameters});
  for (const DesireDeclaration& desire : catalog.declarations->desires)
    if (!desire.is_norm)
      all.push_back(
          {Signature::Kind::Desire, desire.head, parameters_of(desire, agent), desire.maintains});
  // What a module declares in its namespace is its own affair.
  std::erase_if(all, [](const Signature& each) { return each.head.is_qualified(); });
  return all;
}

// Data has no variables, so those that stand for whole arguments are overwritten with a number.
std::vector<bool> blank_out_variables(std::string& text) {
  using enum syntax::Kind;
  std::vector<bool> is_blank{false};
  const std::string original = text;
  syntax::Lexer lexer(original);
  int depth = 0;
  syntax::Kind previous = End;
  for (syntax::Token token = lexer.next(); token.kind != End; token = lexer.next()) {
    if (token.kind == OpenParen || token.kind == OpenBracket) ++depth;
    if (token.kind == CloseParen || token.kind == CloseBracket) --depth;
    if (depth == 1 && token.kind == Comma) is_blank.push_back(false);
    if (depth == 1 && token.kind == Variable && (previous == OpenParen || previous == Comma)) {
      is_blank.back() = true;
      std::fill(text.begin() + token.begin, text.begin() + token.end, ' ');
      text[token.begin] = '0';
    }
    previous = token.kind;
  }
  return is_blank;
}

[[noreturn]] void refuse_undeclared(const std::vector<Signature>& all, Signature::Kind kind,
                                    const Mind& mind, const std::string& name) {
  std::string declared;
  for (const Signature& each : all)
    if (each.kind == kind) declared += (declared.empty() ? "" : ", ") + each.text();
  throw Refusal(
      422, "undeclared",
      fmt::format("{} declares no {} {}; it has {}", mind.agent.name.name(),
                  kind == Signature::Kind::Belief ? "belief" : "desire", json::excerpt(name),
                  declared.empty() ? "none" : json::excerpt(declared, 2000)));
}

}  // namespace

std::string Signature::name() const { return name_of_literal(head); }

std::string Signature::text() const {
  std::string text = name();
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Parameter& each = parameters[i];
    text += i == 0 ? "(" : ", ";
    text += head[i].is_variable()
                ? fmt::format("{}{}: {}", each.is_out ? "out " : "", each.name, each.type.text())
                : in_words(head[i]);
  }
  return parameters.empty() ? text : text + ")";
}

std::vector<Parameter> Signature::inputs() const {
  std::vector<Parameter> given;
  for (std::size_t i = 0; i < parameters.size(); ++i)
    if (is_given(*this, i)) given.push_back(parameters[i]);
  return given;
}

// A pointer says where an argument is in a service's reply. Here every argument goes by its name.
Value Signature::schema() const {
  std::vector<Parameter> named = inputs();
  for (Parameter& each : named) each.pointer.reset();
  Value schema = json::schema_of(named);
  schema["additionalProperties"] = false;
  return schema;
}

Term Signature::from_arguments(const Value& arguments) const {
  if (!arguments.is_object()) throw json::Misfit("the arguments must be an object");
  // A misspelt optional argument would be lost without a word.
  std::vector<bool> is_seen(parameters.size());
  for (const auto& [member, value] : arguments.get_ref<const Value::object_t&>()) {
    std::size_t i = 0;
    while (i < parameters.size() &&
           (is_seen[i] || !is_given(*this, i) || !json::same_name(member, parameters[i].name)))
      ++i;
    if (i == parameters.size())
      throw json::Misfit(
          fmt::format("{} takes no further argument \"{}\"", text(), json::excerpt(member)));
    is_seen[i] = true;
  }

  std::vector<Term> args;
  std::uint32_t outputs = 0;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (is_given(*this, i)) {
      args.push_back(json::take(arguments, {parameters[i].name, parameters[i].type}, head.name()));
    } else if (parameters[i].is_out) {
      args.push_back(Term::variable(outputs++));
    } else {
      args.push_back(head[i].is_variable() ? args[first_place(head, i)] : head[i]);
    }
  }
  return Term::structure(head.functor(), args);
}

Term Signature::from_literal(const Term& literal, const std::vector<bool>& is_blank) const {
  std::vector<Term> args(literal.args().begin(), literal.args().end());
  std::uint32_t outputs = 0;
  for (std::size_t i = 0; i < args.size(); ++i) {
    const bool is_variable = i < is_blank.size() && is_blank[i];
    if (is_variable != parameters[i].is_out)
      throw json::Misfit(fmt::format("argument {} of {} must be {}", i + 1, text(),
                                     is_variable ? "a value" : "a variable, such as _"));
    if (is_variable) args[i] = Term::variable(outputs++);
    // With another constant it would be a plain goal.
    if (!head[i].is_variable() && head[i] != args[i])
      throw json::Misfit(
          fmt::format("argument {} of {} must be {}", i + 1, text(), in_words(head[i])));
    if (kind == Kind::Desire) continue;
    if (const auto mismatch = find_mismatch(head, parameters[i], args[i]))
      throw json::Misfit(*mismatch);
  }
  return outputs > 0 ? Term::structure(head.functor(), args) : literal;
}

const std::vector<Signature>& Signatures::of(Mind& mind) {
  const Box<Deliberation>& state = mind.agent.deliberation;
  if (!state || (state->ledgers.empty() && state->desires.empty())) return by_program_[nullptr];
  const auto [entry, is_new] = by_program_.try_emplace(state->catalog);
  if (is_new) entry->second = signatures_of(mind.agent);
  return entry->second;
}

const std::vector<Signature>* Signatures::known(
    const std::shared_ptr<const Catalog>& catalog) const {
  const auto found = by_program_.find(catalog);
  return found != by_program_.end() ? &found->second : nullptr;
}

const Signature* Signatures::find(Mind& mind, Signature::Kind kind, const Term& functor) {
  for (const Signature& each : of(mind))
    if (each.kind == kind && each.head.has(functor)) return &each;
  return nullptr;
}

Term Signatures::read(Mind& mind, Signature::Kind kind, const Value& body) {
  const Value& term = json::member(body, "term");
  if (term.is_string() && body.size() == 1) {
    std::string text = term;
    const std::vector<bool> is_blank =
        kind == Signature::Kind::Desire ? blank_out_variables(text) : std::vector<bool>();
    const Term literal = json::read_data(text);
    if (!literal.is_literal()) throw json::Misfit(in_words(literal) + " is not a literal");
    const Signature* signature = find(mind, kind, literal.functor());
    if (signature == nullptr)
      refuse_undeclared(of(mind), kind, mind,
                        fmt::format("{}/{}", name_of_literal(literal), literal.arity()));
    return signature->from_literal(literal, is_blank);
  }

  const Value& name = json::member(body, "name");
  const Value& arguments = json::member(body, "arguments");
  if (!name.is_string() || body.size() != (arguments.is_null() ? 1U : 2U))
    throw Refusal(400, "bad_request",
                  R"(the body must be {"term": TEXT} or {"name": NAME, "arguments": {...}})");
  // Predicates of one name may differ in their arguments.
  std::optional<std::string> misfit;
  for (const Signature& each : of(mind)) {
    if (each.kind != kind || each.name() != json::text_of(name)) continue;
    try {
      return each.from_arguments(arguments.is_null() ? Value::object() : arguments);
    } catch (const json::Misfit& error) {
      misfit = misfit ? *misfit + "; or " + error.what() : error.what();
    }
  }
  if (misfit) throw json::Misfit(*misfit);
  refuse_undeclared(of(mind), kind, mind, name);
}

}  // namespace tenet::serve
