#include "connect/outcome.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "json/mapping.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet::connect {
namespace {

bool takes_text(const Type& type) {
  if (type.kind == Type::Kind::Optional) return takes_text(*type.element);
  return type.kind == Type::Kind::String || type.kind == Type::Kind::Atom;
}

// Its answer is that of `SqlReply`.
bool is_query(const Call& call) { return call.errand->via.name() == "sql"; }

// A lone `out` argument that the reply has no field for is the whole reply, if it can be.
Term read_output(const Call& call, const Parameter& output, const Answer& answer) {
  const json::Value& reply = *answer.value;
  if (is_query(call)) return json::take(reply["out"], output, call.action.name());
  const bool is_alone =
      std::ranges::count_if(call.declaration().parameters, &Parameter::is_out) == 1;
  const bool may_be_whole =
      output.pointer ? output.pointer->empty() : is_alone && json::find(reply, output) == nullptr;
  const std::string place = fmt::format("argument {} of {}", output.name, call.action.name());
  const Type::Kind kind = output.type.kind;
  if (may_be_whole && answer.text && takes_text(output.type) && !reply.is_string())
    return json::from_json(*answer.text, output.type, place);
  if (may_be_whole && (!reply.is_object() || kind == Type::Kind::Record || kind == Type::Kind::Any))
    return json::from_json(reply, output.type, place);
  return json::take(reply, output, call.action.name());
}

bool is_blank(const Errand& errand, const Term& argument) {
  return argument.is_variable() && argument.index() >= errand.declaration->parameters.size();
}

// It recurses no deeper than the declaration is nested.
Term with_outputs(const Term& term, const Term& action) {
  if (!term.is_open()) return term;
  if (term.is_variable()) return term.index() < action.arity() ? action[term.index()] : term;
  if (term.is_cons()) {
    ListBuilder items;
    for (const Term& item : elements(term)) items.add(with_outputs(item, action));
    return items.finish(with_outputs(list_end(term), action));
  }
  std::vector<Term> args;
  for (const Term& argument : term.args()) args.push_back(with_outputs(argument, action));
  return make_literal(term.functor(), args, with_outputs(term.annotations(), action));
}

const json::Value& reported_part(const Call& call, const json::Value& reply) {
  if (const std::optional<std::string>& pointer = call.declaration().yields_pointer) {
    if (const json::Value* part = json::find_at(reply, *pointer)) return *part;
    throw json::Misfit(
        fmt::format("there is no \"{}\" in {}", *pointer, json::excerpt(json::write(reply))));
  }
  // A model has to answer with an object, so it is asked for the facts under their name.
  const json::Value& named = json::member(reply, call.errand->yields.name());
  return call.errand->via.name() == "llm" && named.is_array() ? named : reply;
}

Term read_yields(const Call& call, const Term& action, const json::Value& reply) {
  const Errand& errand = *call.errand;
  const Term pattern = with_outputs(errand.yields, action);
  ListBuilder facts;
  const auto add_fact = [&](const json::Value& item) {
    std::vector<Term> args(pattern.args().begin(), pattern.args().end());
    for (std::size_t i = 0; errand.yielded != nullptr && i < args.size(); ++i) {
      if (!is_blank(errand, args[i])) continue;
      const Parameter& field = errand.yielded->parameters[i];
      const bool is_whole = !item.is_object() && !field.pointer && blanks_of(errand).size() == 1;
      args[i] = is_whole
                    ? json::from_json(item, field.type,
                                      fmt::format("argument {} of {}", field.name, pattern.name()))
                    : json::take(item, field, pattern.name());
    }
    facts.add(make_literal(pattern.functor(), args, pattern.annotations()));
  };
  const json::Value& part = reported_part(call, reply);
  if (part.is_array()) {
    for (const json::Value& item : part) add_fact(item);
  } else if (!part.is_null()) {
    add_fact(part);
  }
  return facts.finish();
}

}  // namespace

Outcome read_outcome(const Call& call, const Answer& answer) {
  const std::vector<Parameter>& parameters = call.declaration().parameters;
  std::vector<Term> args;
  args.reserve(parameters.size());
  for (std::size_t i = 0; i < parameters.size(); ++i)
    args.push_back(parameters[i].is_out ? read_output(call, parameters[i], answer)
                                        : call.action[i]);
  Outcome outcome{make_literal(call.action.functor(), args, call.action.annotations())};
  const json::Value& reply = *answer.value;
  if (call.errand->yields)
    outcome.yields = read_yields(call, outcome.action, is_query(call) ? reply["rows"] : reply);
  return outcome;
}

std::vector<Parameter> blanks_of(const Errand& errand) {
  std::vector<Parameter> blanks;
  for (std::size_t i = 0; errand.yielded != nullptr && i < errand.yields.arity(); ++i)
    if (is_blank(errand, errand.yields[i])) blanks.push_back(errand.yielded->parameters[i]);
  return blanks;
}

json::Value arguments_of(const Call& call, const std::vector<std::size_t>& positions) {
  json::Value object = json::Value::object();
  for (const std::size_t i : positions)
    json::put(object, call.declaration().parameters[i], call.action[i]);
  return object;
}

}  // namespace tenet::connect
