// What makes a specification consistent, beyond its grammar.
#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "society/organisation.hpp"

namespace tenet::society {
namespace {

constexpr std::size_t max_names_hinted = 12;

// The names of one kind that have been defined.
class Definitions {
 public:
  Definitions(std::string kind, syntax::Reporter& reporter)
      : kind_(std::move(kind)), reporter_(reporter) {}

  void add(const Mention& name) {
    const auto [earlier, is_new] = known_.try_emplace(name.text, &name);
    if (!is_new) report_twice(kind_, name, *earlier->second, reporter_);
  }

  // `holder` is as in "the scheme s".
  bool require(const Mention& name, std::string_view holder) const {
    if (known_.contains(name.text)) return true;
    const auto keys = std::views::keys(known_);
    reporter_.error("organisation", name.span,
                    fmt::format("{} has no {} {}", holder, kind_, syntax::in_quotes(name.text)),
                    hint_for(name.text, {keys.begin(), keys.end()}));
    return false;
  }

 private:
  std::string kind_;
  syntax::Reporter& reporter_;
  std::map<std::string_view, const Mention*> known_;
};

class ConsistencyCheck {
 public:
  ConsistencyCheck(const Organisation& organisation, syntax::Reporter& reporter)
      : organisation_(organisation),
        reporter_(reporter),
        roles_("role", reporter),
        groups_("group", reporter) {}

  void run() {
    check_roles();
    if (organisation_.root) check_group(*organisation_.root);
    Definitions schemes("scheme", reporter_);
    for (const Organisation::Scheme& scheme : organisation_.schemes) {
      schemes.add(scheme.name);
      check_scheme(scheme);
    }
    Definitions norms("norm", reporter_);
    for (const Organisation::Norm& norm : organisation_.norms) {
      norms.add(norm.name);
      require_role(norm.role);
      check_mission_of(norm);
    }
  }

 private:
  void require_role(const Mention& role) const {
    if (role.text != "soc") roles_.require(role, "the organisation");
  }

  void check_roles() {
    for (const auto& [name, role] : organisation_.roles) roles_.add(role.name);
    for (const auto& [name, role] : organisation_.roles) {
      for (const Mention& parent : role.parents) {
        require_role(parent);
        if (!reporter_.stopped() && name != "soc" &&
            std::ranges::count(organisation_.lineage(parent.text), name) > 0)
          reporter_.error(
              "organisation", parent.span,
              fmt::format("the role {} extends itself, by way of {}", name, parent.text));
      }
    }
  }

  void check_group(const Organisation::Group& group) {
    groups_.add(group.name);
    Definitions own("role", reporter_);
    for (const Organisation::Quota& role : group.roles) own.add(role.name);
    for (const Organisation::Quota& role : group.overall) require_role(role.name);
    for (const auto* relations : {&group.links, &group.compatibilities}) {
      for (const Organisation::Relation& relation : *relations) {
        require_role(relation.from);
        require_role(relation.to);
      }
    }
    for (const Organisation::Group& subgroup : group.subgroups) check_group(subgroup);
  }

  void check_scheme(const Organisation::Scheme& scheme) {
    const std::string holder = "the scheme " + scheme.name.text;
    const std::vector<Precedence> order = precedences(scheme);
    Definitions goals("goal", reporter_);
    for (const Precedence& each : order) goals.add(each.goal->name);
    for (const Precedence& each : order)
      for (const Mention& other : each.goal->depends_on) goals.require(other, holder);

    Definitions missions("mission", reporter_);
    for (const Organisation::Mission& mission : scheme.missions) missions.add(mission.name);
    for (const Organisation::Mission& mission : scheme.missions) {
      for (const Mention& goal : mission.goals) goals.require(goal, holder);
      for (const Mention& other : mission.preferred) missions.require(other, holder);
    }
    if (!reporter_.failed()) check_for_cycle(order);
  }

  // Takes away the goals that could be satisfied, in turn. What is left waits for itself.
  void check_for_cycle(const std::vector<Precedence>& order) {
    std::map<std::string_view, std::vector<std::size_t>> waiters;
    std::vector<std::size_t> awaited(order.size());
    std::vector<std::size_t> ready;
    for (std::size_t i = 0; i < order.size(); ++i) {
      for (const auto* names : {&order[i].earlier, &order[i].options}) {
        for (const std::string& name : *names) waiters[name].push_back(i);
        awaited[i] += names->size();
      }
      if (awaited[i] == 0) ready.push_back(i);
    }
    std::set<std::string_view> reached;
    for (std::size_t done = 0; done < ready.size(); ++done) {
      const std::string& name = order[ready[done]].goal->name.text;
      reached.insert(name);
      for (const std::size_t waiter : waiters[name])
        if (--awaited[waiter] == 0) ready.push_back(waiter);
    }
    // Only <depends-on> can close a cycle.
    for (const Precedence& each : order) {
      for (const Mention& other : each.goal->depends_on) {
        if (reached.contains(other.text)) continue;
        return reporter_.error(
            "organisation", other.span,
            fmt::format("the goal {} depends on {}, which can never be enabled: the goals wait for "
                        "each other in a cycle",
                        each.goal->name.text, other.text));
      }
    }
  }

  void check_mission_of(const Organisation::Norm& norm) {
    std::vector<std::string_view> known;
    for (const Organisation::Scheme& scheme : organisation_.schemes) {
      if (Organisation::mission_of(norm, scheme)) return;
      for (const Organisation::Mission& mission : scheme.missions)
        known.push_back(mission.name.text);
    }
    reporter_.error("organisation", norm.mission.span,
                    "no scheme has the mission " + syntax::in_quotes(norm.mission.text),
                    hint_for(norm.mission.text, known));
  }

  const Organisation& organisation_;
  syntax::Reporter& reporter_;
  Definitions roles_;
  Definitions groups_;
};

}  // namespace

std::string hint_for(std::string_view name, const std::vector<std::string_view>& known) {
  const bool is_listed = !known.empty() && known.size() <= max_names_hinted;
  return syntax::suggestion(name, known,
                            is_listed ? fmt::format("use one of: {}", fmt::join(known, ", ")) : "");
}

void report_twice(std::string_view kind, const Mention& name, const Mention& earlier,
                  syntax::Reporter& reporter) {
  reporter.report(
      {.code = "duplicate-name",
       .span = name.span,
       .message = fmt::format("the {} {} is defined twice", kind, syntax::in_quotes(name.text)),
       .notes = {{earlier.span, "the other one is here"}}});
}

void check_consistency(const Organisation& organisation, syntax::Reporter& reporter) {
  ConsistencyCheck(organisation, reporter).run();
}

}  // namespace tenet::society
