#include "pddl/vocabulary.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "foresight/planning/task.hpp"
#include "syntax/reporter.hpp"

namespace tenet::pddl {
namespace {

constexpr std::uint32_t object_type = 0;

struct Feature {
  std::string_view name;
  std::string_view words;
};

constexpr Feature unsupported_features[]{
    {"disjunctive conditions", " or imply "},
    {"quantifiers", " forall exists "},
    {"conditional effects", " when "},
    {"numeric fluents", " < <= > >= + - * / increase decrease assign scale-up scale-down "},
    {"durative actions", " :durative-action "},
    {"derived predicates", " :derived :axiom "},
    {"preferences and constraints", " preference :constraints "},
    {"processes and events", " :process :event "},
    {"uncertain effects", " oneof probabilistic "},
};

}  // namespace

Vocabulary::Vocabulary() : predicates_{{"=", equality}}, arities_{2} { declare_type("object"); }

void Vocabulary::fail(const Expression& place, std::string message, std::string help) const {
  refuse(span_of(place), std::move(message), std::move(help));
}

void Vocabulary::refuse_unsupported(const Expression& list) const {
  for (const auto& [name, words] : unsupported_features)
    if (words.find(fmt::format(" {} ", list.head())) != std::string_view::npos)
      fail(list.items[0], fmt::format("'{}' is not supported: it needs {}", list.head(), name),
           "tenet plan reads typed STRIPS, with equality, negative conditions and action costs");
}

std::vector<Vocabulary::Typed> Vocabulary::typed_list(Items items) const {
  std::vector<Typed> names;
  std::size_t typed = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].word != "-") {
      names.push_back({&items[i], {}});
      continue;
    }
    if (++i == items.size()) fail(items[i - 1], "expected a type after '-'");
    const Items types = items[i].head() == "either" ? items[i].rest() : items.subspan(i, 1);
    if (types.empty() || std::ranges::any_of(types, &Expression::is_list))
      fail(items[i], "expected a type, or (either TYPE ...)");
    for (; typed < names.size(); ++typed) names[typed].types = types;
  }
  return names;
}

std::uint32_t Vocabulary::look_up(const Numbers& names, const Expression& name,
                                  std::string_view kind) const {
  if (name.is_list()) fail(name, fmt::format("expected the name of some {}, found a list", kind));
  if (const auto found = names.find(name.word); found != names.end()) return found->second;
  std::vector<std::string_view> known;
  for (const auto& [each, number] : names) known.emplace_back(each);
  fail(name, fmt::format("the {} '{}' is not declared", kind, printable(name.word)),
       syntax::suggestion(name.word, known, ""));
}

std::uint32_t Vocabulary::declare_type(const std::string& name) {
  const auto [entry, is_new] = types_.try_emplace(name, members_.size());
  if (is_new) members_.emplace_back();
  if (is_new) members_[object_type].subtypes.push_back(entry->second);
  return entry->second;
}

// A parent needs no declaration of its own.
void Vocabulary::declare_types(Items items) {
  for (const auto& [name, parents] : typed_list(items)) {
    if (name->is_list()) fail(*name, "expected the name of a type");
    const std::uint32_t type = declare_type(name->word);
    for (const Expression& parent : parents) {
      const std::uint32_t above = declare_type(parent.word);
      members_[above].subtypes.push_back(type);
    }
  }
}

// One that is declared again has both types.
void Vocabulary::declare_objects(Items items) {
  for (const auto& [name, types] : typed_list(items)) {
    if (name->is_list() || name->word.starts_with('?'))
      fail(*name, "expected the name of an object");
    const auto [entry, is_new] = objects_.try_emplace(name->word, object_names.size());
    if (is_new) object_names.push_back(name->word);
    if (types.empty()) members_[object_type].objects.push_back(entry->second);
    for (const Expression& type : types)
      members_[look_up(types_, type, "type")].objects.push_back(entry->second);
  }
}

void Vocabulary::declare_symbol(Numbers& names, const Expression& signature) {
  if (signature.head().empty()) fail(signature, "expected (NAME ?PARAMETER ...)");
  const std::vector<Typed> parameters = typed_list(signature.rest());
  for (const Typed& parameter : parameters)
    for (const Expression& type : parameter.types) look_up(types_, type, "type");
  const auto [entry, is_new] = names.try_emplace(signature.items[0].word, arities_.size());
  if (is_new) arities_.push_back(parameters.size());
  if (arities_[entry->second] != parameters.size())
    fail(signature, fmt::format("'{}' is declared twice", printable(signature.head())));
}

void Vocabulary::declare_predicates(Items items) {
  for (const Expression& signature : items) declare_symbol(predicates_, signature);
}

void Vocabulary::declare_functions(Items items) {
  for (const auto& [signature, types] : typed_list(items)) {
    if (!types.empty() && types[0].word != "number")
      fail(types[0], "a function that gives no number is not supported: it needs object fluents");
    declare_symbol(functions_, *signature);
  }
}

std::vector<std::uint32_t> Vocabulary::objects_of(Items types) const {
  std::vector<std::uint32_t> pending;
  if (types.empty()) pending.push_back(object_type);
  for (const Expression& type : types) pending.push_back(look_up(types_, type, "type"));
  std::vector<bool> is_seen(members_.size());
  std::vector<std::uint32_t> objects;
  while (!pending.empty()) {
    const std::uint32_t type = pending.back();
    pending.pop_back();
    if (is_seen[type]) continue;
    is_seen[type] = true;
    objects.insert(objects.end(), members_[type].objects.begin(), members_[type].objects.end());
    pending.insert(pending.end(), members_[type].subtypes.begin(), members_[type].subtypes.end());
  }
  planning::normalise(objects);
  return objects;
}

Atom Vocabulary::application(const Numbers& names, std::string_view kind, const Expression& list,
                             const Numbers& parameters) const {
  if (list.head().empty()) fail(list, fmt::format("expected a {} in parentheses", kind));
  if (!names.contains(list.head())) refuse_unsupported(list);
  Atom result{look_up(names, list.items[0], kind), {}};
  for (const Expression& argument : list.rest()) {
    if (argument.is_list() && result.symbol == equality)
      fail(list, "comparing a function is not supported: it needs numeric fluents");
    if (argument.is_list() && list.head() == "at")
      fail(list, "'at' with a time is not supported: it needs timed literals");
    const bool is_parameter = argument.word.starts_with('?');
    result.arguments.push_back({is_parameter, is_parameter
                                                  ? look_up(parameters, argument, "parameter")
                                                  : look_up(objects_, argument, "object")});
  }
  if (const std::size_t arity = arities_[result.symbol]; result.arguments.size() != arity)
    fail(list, fmt::format("'{}' takes {} argument{}, but has {}", printable(list.head()), arity,
                           arity == 1 ? "" : "s", result.arguments.size()));
  return result;
}

Atom Vocabulary::atom(const Expression& list, const Numbers& parameters) const {
  return application(predicates_, "predicate", list, parameters);
}

Atom Vocabulary::call(const Expression& list, const Numbers& parameters) const {
  return application(functions_, "function", list, parameters);
}

}  // namespace tenet::pddl
