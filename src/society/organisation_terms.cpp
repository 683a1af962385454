// A specification as terms: the `specification` that agents see, and the facts that boards work
// from.
#include <algorithm>

#include "society/organisation.hpp"
#include "syntax/plain_data.hpp"
#include "term/list.hpp"

namespace tenet::society {
namespace {

Term named(const Mention& name) { return Term::atom(name.text); }

template <class Range, class Make>
Term list_from(const Range& range, Make make) {
  ListBuilder list;
  for (const auto& item : range) list.add(make(item));
  return list.finish();
}

Term with_bounds(std::string_view functor, const Mention& name,
                 const Organisation::Bounds& bounds) {
  return Term::structure(functor,
                         {named(name), Term::number(bounds.least), Term::number(bounds.most)});
}

Term limit_of(const Organisation::Duration& time) {
  return time.milliseconds ? Term::number(*time.milliseconds) : Term::atom("never");
}

Term value_of(const std::string& text) {
  const Term data = read_plain_data(text);
  return data ? data : Term::string(text);
}

Term properties_of(const Organisation::Properties& properties) {
  return Term::structure("properties", {list_from(properties, [](const auto& each) {
                           return Term::structure("property",
                                                  {named(each.first), value_of(each.second.text)});
                         })});
}

class Describer {
 public:
  explicit Describer(const Organisation& organisation) : organisation_(organisation) {}

  Term run() {
    const Term root = organisation_.root ? group(*organisation_.root) : Term::atom("no_group");
    const Term schemes =
        list_from(organisation_.schemes, [&](const auto& each) { return scheme(each); });
    const Term norms = list_from(organisation_.norms, [](const Organisation::Norm& norm) {
      const std::string& mission = norm.mission.text;
      return Term::structure("norm", {named(norm.name), named(norm.role), Term::atom(norm.type),
                                      Term::atom(mission.substr(mission.rfind('.') + 1))});
    });
    return Term::structure(
        "organisation",
        {Term::structure("os", {Term::atom(organisation_.name), root, schemes, norms}),
         boards_.finish()});
  }

 private:
  void add_board(std::string_view kind, const Mention& type, const Term& specification,
                 ListBuilder& facts) {
    for (const std::string& rule : organisation_.ignored_rules)
      facts.add(Term::structure("ignored", {Term::atom(rule)}));
    facts.add(Term::structure("type", {named(type)}));
    boards_.add(
        Term::structure("board", {Term::atom(kind), named(type), specification, facts.finish()}));
  }

  void add_lineage(const std::string& role, ListBuilder& facts) const {
    for (const std::string& ancestor : organisation_.lineage(role))
      facts.add(Term::structure("is_a", {Term::atom(role), Term::atom(ancestor)}));
  }

  Term role(const Organisation::Quota& quota, const Organisation::Group& owner) const {
    const std::vector<std::string> lineage = organisation_.lineage(quota.name.text);
    // The role at the other end, if this one is at an end that the relation leads from.
    const auto other_end = [&](const Organisation::Relation& relation) {
      if (std::ranges::count(lineage, relation.from.text) > 0) return named(relation.to);
      return relation.is_mutual && std::ranges::count(lineage, relation.to.text) > 0
                 ? named(relation.from)
                 : Term();
    };
    ListBuilder compatible;
    for (const Organisation::Relation* each : organisation_.compatibilities_in(owner))
      if (const Term other = other_end(*each)) compatible.add(other);
    ListBuilder links;
    for (const Organisation::Relation& each : owner.links)
      if (const Term other = other_end(each))
        links.add(Term::structure(
            "link", {Term::atom(each.type), other,
                     Term::atom(each.is_between_groups ? "inter_group" : "intra_group")}));
    ListBuilder heirs;
    for (const auto& [name, each] : organisation_.roles)
      if (std::ranges::count(each.parents, quota.name.text, &Mention::text) > 0)
        heirs.add(Term::atom(name));
    return Term::structure("role",
                           {named(quota.name), heirs.finish(),
                            list_from(std::span(lineage).subspan(1),
                                      [](const auto& name) { return Term::atom(name); }),
                            Term::number(quota.bounds.least), Term::number(quota.bounds.most),
                            compatible.finish(), links.finish()});
  }

  Term group(const Organisation::Group& given) {
    ListBuilder facts;
    for (const Organisation::Quota& each : given.roles) {
      facts.add(with_bounds("role", each.name, each.bounds));
      add_lineage(each.name.text, facts);
    }
    for (const Organisation::Quota& each : given.overall)
      facts.add(with_bounds("overall", each.name, each.bounds));
    for (const Organisation::Group& each : given.subgroups)
      facts.add(with_bounds("subgroup", each.name, each.bounds));
    for (const Organisation::Relation* each : organisation_.compatibilities_in(given))
      facts.add(Term::structure("compatible", {named(each->from), named(each->to)}));

    const Term roles = list_from(given.roles, [&](const auto& each) { return role(each, given); });
    const Term subgroups = list_from(given.subgroups, [&](const Organisation::Group& each) {
      return Term::structure("subgroup", {Term::number(each.bounds.least),
                                          Term::number(each.bounds.most), group(each)});
    });
    Term specification =
        Term::structure("group_specification",
                        {named(given.name), roles, subgroups, properties_of(given.properties)});
    add_board("group", given.name, specification, facts);
    return specification;
  }

  // A goal that is in no mission needs no agent: it is satisfied once its subgoals are.
  Term agents_needed(const Organisation::Goal& given) const {
    if (!assigned_.contains(given.name.text)) return Term::number(0);
    return given.agents_needed ? Term::number(*given.agents_needed) : Term::atom("all");
  }

  Term goal(const Organisation::Goal& given) const {
    const Term plan =
        given.subgoals.empty()
            ? Term::atom("noplan")
            : Term::structure(
                  "plan", {Term::atom(given.plan), list_from(given.subgoals, [&](const auto& each) {
                             return goal(each);
                           })});
    return Term::structure(
        "goal",
        {named(given.name), Term::atom(given.type), Term::string(given.description),
         agents_needed(given), Term::string(given.time.milliseconds ? given.time.text : "infinity"),
         list_from(given.arguments, [](const auto& each) { return Term::string(each.first); }),
         plan});
  }

  void add_goal_facts(const Precedence& order, ListBuilder& facts) const {
    const Organisation::Goal& given = *order.goal;
    const Term name = named(given.name);
    facts.add(Term::structure(
        "goal", {name, Term::atom(given.type), agents_needed(given), limit_of(given.time)}));
    if (order.parent != nullptr)
      facts.add(Term::structure("parent", {name, named(order.parent->name)}));
    for (const std::string& each : order.earlier)
      facts.add(Term::structure("after", {name, Term::atom(each)}));
    for (const std::string& each : order.options)
      facts.add(Term::structure("option", {name, Term::atom(each)}));
    for (const auto& [key, value] : given.arguments) {
      facts.add(Term::structure("argument", {name, Term::string(key)}));
      if (value) facts.add(Term::structure("value", {name, Term::string(key), value_of(*value)}));
    }
  }

  Term scheme(const Organisation::Scheme& given) {
    ListBuilder facts;
    assigned_.clear();
    for (const Organisation::Mission& mission : given.missions) {
      facts.add(with_bounds("mission", mission.name, mission.bounds));
      for (const Mention& each : mission.goals) {
        facts.add(Term::structure("part", {named(mission.name), named(each)}));
        assigned_.insert(each.text);
      }
    }
    for (const Precedence& each : precedences(given)) add_goal_facts(each, facts);
    for (const Organisation::Norm& norm : organisation_.norms)
      if (const auto mission = Organisation::mission_of(norm, given))
        facts.add(
            Term::structure("norm", {named(norm.name), named(norm.role), Term::atom(norm.type),
                                     Term::atom(*mission), limit_of(norm.time)}));
    for (const auto& [name, each] : organisation_.roles) add_lineage(name, facts);

    const Term missions = list_from(given.missions, [](const Organisation::Mission& each) {
      return Term::structure(
          "mission",
          {named(each.name), Term::number(each.bounds.least), Term::number(each.bounds.most),
           list_from(each.goals, named), list_from(each.preferred, named)});
    });
    Term specification = Term::structure(
        "scheme_specification",
        {named(given.name), goal(given.root), missions, properties_of(given.properties)});
    add_board("scheme", given.name, specification, facts);
    return specification;
  }

  const Organisation& organisation_;
  ListBuilder boards_;
  std::set<std::string> assigned_;  // The goals of the present scheme that are in some mission.
};

}  // namespace

Term describe_organisation(const Organisation& organisation) {
  return Describer(organisation).run();
}

}  // namespace tenet::society
