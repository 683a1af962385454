// What follows from a specification.
#include "society/organisation.hpp"

#include <algorithm>

namespace tenet::society {
namespace {

using GroupPath = std::vector<const Organisation::Group*>;

bool find_path(const Organisation::Group& group, std::string_view type, GroupPath& path) {
  path.push_back(&group);
  if (group.name.text == type) return true;
  for (const Organisation::Group& subgroup : group.subgroups)
    if (find_path(subgroup, type, path)) return true;
  path.pop_back();
  return false;
}

// A goal without subgoals waits for `previous`: what comes before it in the nearest sequence.
void add_precedences(const Organisation::Goal& goal, const Organisation::Goal* parent,
                     const Organisation::Goal* previous, std::vector<Precedence>& all) {
  Precedence own{&goal, parent};
  for (const Mention& other : goal.depends_on) own.earlier.push_back(other.text);
  if (goal.subgoals.empty() && previous != nullptr) own.earlier.push_back(previous->name.text);
  for (const Organisation::Goal& subgoal : goal.subgoals)
    if (goal.plan != "sequence" || &subgoal == &goal.subgoals.back())
      (goal.plan == "choice" ? own.options : own.earlier).push_back(subgoal.name.text);
  all.push_back(std::move(own));

  for (const Organisation::Goal& subgoal : goal.subgoals) {
    add_precedences(subgoal, &goal, previous, all);
    if (goal.plan == "sequence") previous = &subgoal;
  }
}

}  // namespace

std::vector<std::string> Organisation::lineage(const std::string& role) const {
  std::vector<std::string> found{role};
  std::set<std::string> seen{role};
  for (std::size_t done = 0; done < found.size(); ++done) {
    const auto known = roles.find(found[done]);
    if (known == roles.end()) continue;
    for (const Mention& parent : known->second.parents)
      if (seen.insert(parent.text).second) found.push_back(parent.text);
  }
  // Moise's name for what every role extends.
  if (!seen.contains("soc")) found.emplace_back("soc");
  return found;
}

const Organisation::Group* Organisation::find_group(std::string_view type, GroupPath* path) const {
  GroupPath own;
  if (path == nullptr) path = &own;
  return root && find_path(*root, type, *path) ? path->back() : nullptr;
}

const Organisation::Scheme* Organisation::find_scheme(std::string_view type) const {
  const auto found =
      std::ranges::find_if(schemes, [&](const Scheme& each) { return each.name.text == type; });
  return found != schemes.end() ? &*found : nullptr;
}

std::vector<const Organisation::Relation*> Organisation::compatibilities_in(
    const Group& group) const {
  GroupPath path;
  find_group(group.name.text, &path);
  std::vector<const Relation*> all;
  for (const Group* each : path)
    for (const Relation& relation : each->compatibilities)
      if (each == &group || relation.extends_to_subgroups) all.push_back(&relation);
  return all;
}

bool Organisation::are_compatible(const std::string& a, const std::string& b,
                                  const Group& group) const {
  const std::vector<std::string> of_a = lineage(a);
  const std::vector<std::string> of_b = lineage(b);
  const auto joins = [&](const std::string& x, const std::string& y) {
    return std::ranges::count(of_a, x) > 0 && std::ranges::count(of_b, y) > 0;
  };
  return joins(a, a) || joins(b, b) ||
         std::ranges::any_of(compatibilities_in(group), [&](const Relation* each) {
           return joins(each->from.text, each->to.text) || joins(each->to.text, each->from.text);
         });
}

std::optional<std::string> Organisation::mission_of(const Norm& norm, const Scheme& scheme) {
  for (const Mission& mission : scheme.missions)
    if (norm.mission.text == mission.name.text ||
        norm.mission.text == scheme.name.text + "." + mission.name.text)
      return mission.name.text;
  return std::nullopt;
}

std::vector<Precedence> precedences(const Organisation::Scheme& scheme) {
  std::vector<Precedence> all;
  add_precedences(scheme.root, nullptr, nullptr, all);
  return all;
}

}  // namespace tenet::society
