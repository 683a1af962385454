// From a `.jcm` file to a project: checks what it refers to, and lists the operations that set it
// up.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <deque>
#include <filesystem>
#include <ranges>

#include "society/jcm.hpp"
#include "society/vocabulary.hpp"
#include "syntax/loader.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet::society {
namespace {

std::string path_of(std::string_view workspace, std::string_view artifact = {}) {
  const std::string home = workspace == "main" ? "/main" : fmt::format("/main/{}", workspace);
  return artifact.empty() ? home : fmt::format("{}/{}", home, artifact);
}

template <class Map>
std::vector<std::string_view> keys_of(const Map& map) {
  const auto keys = std::views::keys(map);
  return {keys.begin(), keys.end()};
}

class Setup {
 public:
  Setup(Jcm jcm, std::string folder, const FileSystem& files, Problems& problems)
      : jcm_(std::move(jcm)),
        folder_(std::move(folder)),
        files_(files),
        problems_(problems),
        reporter_(problems) {}

  std::optional<Project> run() {
    std::vector<std::string>& paths = jcm_.project.source_paths;
    paths.insert(paths.end(), {"src/agt", "src/agt/inc", "src/env"});
    add_agents();
    for (const Jcm::Workspace& workspace : jcm_.workspaces) add_workspace(workspace.name);
    for (const Jcm::Instance& organisation : jcm_.organisations) add_workspace(organisation.name);
    for (const Jcm::Workspace& workspace : jcm_.workspaces)
      for (const Jcm::Artifact& each : workspace.artifacts) add_artifact(workspace.name.text, each);
    for (const Jcm::Instance& organisation : jcm_.organisations)
      if (!add_organisation(organisation)) return without_setup();
    for (const Jcm::Join& join : jcm_.joins)
      if (has_workspace(join.workspace)) add_join(join.agents, join.workspace.text);
    for (const Jcm::Focus& focus : jcm_.focuses)
      if (const auto place = find(focus.artifact, "artifact"))
        add_focus(focus.agents, *place, focus.space);
    for (const Jcm::Instance& organisation : jcm_.organisations) add_owners(organisation);
    add_plays();
    for (const Jcm::Instance& organisation : jcm_.organisations) add_duties(organisation);
    if (reporter_.failed()) return std::nullopt;

    Project& project = jcm_.project;
    add_workspaces(project, steps_.finish());
    // With no instances, so that a class that is missing or wrong stops the load.
    for (const auto& [name, span] : classes_)
      project.agents.push_back({name, std::string(artifact_scheme) + name, span, 0});
    return std::move(project);
  }

 private:
  using Place = std::pair<std::string, std::string>;  // A workspace, and an artifact in it.

  struct GroupState {
    const Organisation* organisation;
    const Organisation::Group* type;
    std::map<std::string, std::set<std::string>> roles_of{};  // By agent.
    std::map<std::string, std::uint64_t> players{};           // By role.
    std::map<std::string, std::uint32_t> subgroups{};         // By type.
  };

  // An organisation could not be read. If its file may be elsewhere, the agents can still be
  // checked.
  std::optional<Project> without_setup() {
    if (reporter_.failed() || !jcm_.project.has_parts_elsewhere ||
        problems_.back().code != "missing-file")
      return std::nullopt;
    jcm_.project.other_java.push_back({std::move(problems_.back())});
    problems_.pop_back();
    jcm_.project.has_artifacts = true;
    return std::move(jcm_.project);
  }

  void error(const Span& span, std::string message, std::string help = {}) {
    reporter_.error("project", span, std::move(message), std::move(help));
  }

  void step(const Span& span, const Term& agents, const std::string& artifact,
            const Term& operation) {
    const std::string& path = span.file->path();
    const std::string place = fmt::format("{}:{}", path.substr(path.rfind('/') + 1), span.line());
    steps_.add(
        Term::structure("step", {Term::string(place), agents, Term::atom(artifact), operation}));
  }
  void own_step(const Span& span, const std::string& artifact, std::string_view name,
                std::initializer_list<Term> args) {
    step(span, vocabulary().hub, artifact, Term::structure(name, args));
  }

  void add_agents() {
    for (const Jcm::Agent& agent : jcm_.agents) {
      if (agent.names.empty()) jcm_.project.agents.push_back(agent.entry);
      for (const Mention& name : agent.names) {
        AgentEntry& entry = jcm_.project.agents.emplace_back(agent.entry);
        std::tie(entry.name, entry.span, entry.instances) = std::tuple(name.text, name.span, 1);
        teams_[name.text] = {{name.text, 1}};
      }
    }
    for (const Jcm::Agent& agent : jcm_.agents) {
      Team& team = teams_[agent.entry.name] = {};
      if (agent.names.empty()) team.emplace_back(agent.entry.name, agent.entry.instances);
      for (const Mention& name : agent.names) team.emplace_back(name.text, 1);
    }
    syntax::check_agent_names(jcm_.project, reporter_);
  }

  // Names, each with a number of instances.
  using Team = std::vector<std::pair<std::string, std::uint32_t>>;

  Team team_of(const Jcm::Agents& agents) {
    Team team;
    if (agents.text == "*") {
      for (const AgentEntry& entry : jcm_.project.agents)
        team.emplace_back(entry.name, entry.instances);
      return team;
    }
    if (const auto found = teams_.find(agents.text); found != teams_.end()) return found->second;
    // One of several instances.
    const std::string& text = agents.text;
    for (std::size_t stem = text.find_last_not_of("0123456789") + 1; stem < text.size(); ++stem) {
      const auto found = teams_.find(text.substr(0, stem));
      std::uint32_t number = 0;
      std::from_chars(text.data() + stem, text.data() + text.size(), number);
      if (found != teams_.end() && text[stem] != '0' && number > 0 && found->second[0].second > 1 &&
          number <= found->second[0].second)
        return {{text, 1}};
    }
    if (unknown_agents_.insert(agents.span.begin).second)
      error(agents.span, "the project has no agent " + syntax::in_quotes(text),
            hint_for(text, keys_of(teams_)));
    return team;
  }

  void step_for(const Jcm::Agents& agents, const Span& span, const std::string& artifact,
                const Term& operation) {
    for (const auto& [name, instances] : team_of(agents))
      step(span,
           instances == 1
               ? Term::atom(name)
               : Term::structure("numbered", {Term::string(name), Term::number(instances)}),
           artifact, operation);
  }

  void add_workspace(const Mention& name) {
    if (artifacts_.try_emplace(name.text).second)
      own_step(name.span, "/", "createWorkspace", {Term::string(path_of(name.text))});
  }

  void claim(const std::string& workspace, const Mention& name) {
    const auto [earlier, is_new] = artifacts_[workspace].try_emplace(name.text, name);
    if (!is_new) report_twice("artifact", name, earlier->second, reporter_);
  }

  void add_artifact(const std::string& workspace, const Jcm::Artifact& artifact) {
    claim(workspace, artifact.name);
    classes_.try_emplace(artifact.class_name.text, artifact.class_name.span);
    own_step(artifact.name.span, "/", "makeArtifact",
             {Term::string(path_of(workspace, artifact.name.text)),
              Term::string(artifact.class_name.text), artifact.arguments});
  }

  bool add_organisation(const Jcm::Instance& instance) {
    const auto [file, file_span] = instance.file;
    std::optional<Organisation> loaded =
        load_organisation(file, file_span, folder_, jcm_.organisation_paths, files_, problems_);
    if (!loaded) return false;
    const Organisation& organisation = specifications_.emplace_back(std::move(*loaded));
    for (const Problem& each : organisation.unsupported) jcm_.project.other_java.push_back({each});
    const std::string& home = instance.name.text;
    const std::string found =
        find_organisation(file, folder_, jcm_.organisation_paths, files_).value_or(file);
    claim(home, instance.name);
    own_step(file_span, "/", "makeArtifact",
             {Term::string(path_of(home, home)), Term::string("ora4mas.nopl.OrgBoard"),
              list_of({Term::string(found)})});

    for (const Jcm::Board& group : instance.groups) add_group(organisation, home, group);
    for (const Jcm::Board& scheme : instance.schemes) {
      claim(home, scheme.name);
      std::vector<std::string_view> known;
      known.reserve(organisation.schemes.size());
      for (const Organisation::Scheme& each : organisation.schemes) known.push_back(each.name.text);
      if (organisation.find_scheme(scheme.type.text) == nullptr)
        error(scheme.type.span,
              fmt::format("{} has no scheme {}", file, syntax::in_quotes(scheme.type.text)),
              hint_for(scheme.type.text, known));
      own_step(scheme.name.span, path_of(home, home), "createScheme",
               {Term::atom(scheme.name.text), Term::atom(scheme.type.text)});
    }
    return true;
  }

  void add_group(const Organisation& organisation, const std::string& home,
                 const Jcm::Board& group) {
    claim(home, group.name);
    std::vector<const Organisation::Group*> path;
    const Organisation::Group* type = organisation.find_group(group.type.text, &path);
    groups_.try_emplace({home, group.name.text}, GroupState{&organisation, type});
    if (type == nullptr)
      return error(
          group.type.span, "the specification has no group " + syntax::in_quotes(group.type.text),
          organisation.root ? "its outermost group is " + organisation.root->name.text : "");
    own_step(group.name.span, path_of(home, home), "createGroup",
             {Term::atom(group.name.text), Term::atom(group.type.text)});
    if (group.parent.empty()) return;

    GroupState& parent = groups_.at({home, group.parent});
    if (parent.type == nullptr) return;
    if (path.size() < 2 || path[path.size() - 2] != parent.type) {
      error(group.type.span, fmt::format("a group of the type {} has no subgroups of the type {}",
                                         parent.type->name.text, group.type.text));
    } else if (++parent.subgroups[group.type.text] > type->bounds.most &&
               !organisation.ignored_rules.contains("subgroup_cardinality")) {
      error(group.name.span, fmt::format("{} may have no more than {} subgroups of the type {}",
                                         group.parent, type->bounds.most, group.type.text));
    }
    own_step(group.name.span, path_of(home, group.name.text), "setParentGroup",
             {Term::atom(group.parent)});
  }

  // One that is like none here may be another node's, and then the project can still be checked.
  bool has_workspace(const Mention& name) {
    if (artifacts_.contains(name.text)) return true;
    Problem problem{
        .code = "project",
        .span = name.span,
        .message = "the project has no workspace or organisation " + syntax::in_quotes(name.text),
        .help = syntax::suggestion(name.text, keys_of(artifacts_))};
    if (!problem.help.empty() && !jcm_.project.has_parts_elsewhere)
      return reporter_.report(std::move(problem)), false;
    if (problem.help.empty())
      problem.help = "define it here: Tenet cannot reach one on another node";
    jcm_.project.other_java.push_back({std::move(problem)});
    return false;
  }

  std::optional<Place> find(const Mention& written, std::string_view kind) {
    const std::size_t dot = written.text.rfind('.');
    const std::string name = written.text.substr(dot + 1);
    const std::string home = dot == std::string::npos ? "" : written.text.substr(0, dot);
    if (!home.empty() && !has_workspace({home, written.span})) return std::nullopt;
    std::vector<Place> found;
    std::vector<std::string_view> known;
    for (const auto& [workspace, artifacts] : artifacts_) {
      if (!home.empty() && workspace != home) continue;
      if (artifacts.contains(name) && (kind != "group" || groups_.contains({workspace, name})))
        found.emplace_back(workspace, name);
    }
    if (found.size() == 1) return found.front();
    if (found.empty()) {
      for (const auto& [workspace, artifacts] : artifacts_)
        if (home.empty() || workspace == home)
          std::ranges::copy(keys_of(artifacts), std::back_inserter(known));
      error(written.span,
            fmt::format("{} has no {} {}", home.empty() ? "the project" : home, kind,
                        syntax::in_quotes(name)),
            syntax::suggestion(name, known));
    } else {
      error(written.span,
            fmt::format("more than one {} is named {}", kind, syntax::in_quotes(name)),
            fmt::format("write '{}.{}'", found.front().first, name));
    }
    return std::nullopt;
  }

  void add_join(const Jcm::Agents& agents, const std::string& workspace) {
    step_for(agents, agents.span, "/",
             Term::structure("joinWorkspace", {Term::string(path_of(workspace))}));
  }

  void add_focus(const Jcm::Agents& agents, const Place& place,
                 const std::string& space = "default") {
    const Vocabulary& v = vocabulary();
    add_join(agents, place.first);
    const std::string id = path_of(place.first, place.second);
    step_for(agents, agents.span, id,
             with_annotations(Term::structure(v.focus, {Term::atom(id)}),
                              list_of({Term::structure(v.space, {Term::atom(space)})})));
  }

  void add_plays() {
    for (const Jcm::Play& play : jcm_.plays) {
      const std::optional<Place> place = find(play.group, "group");
      if (!place) continue;
      check_play(play, place->second, groups_.at(*place));
      add_focus(play.agents, {place->first, place->first});
      add_focus(play.agents, *place);
      step_for(play.agents, play.role.span, path_of(place->first, place->second),
               Term::structure("adoptRole", {Term::atom(play.role.text)}));
    }
  }

  // The group's board would refuse these too, but only once the project runs.
  void check_play(const Jcm::Play& play, const std::string& name, GroupState& group) {
    if (group.type == nullptr) return;
    const auto enforces = [&](const char* rule) {
      return !group.organisation->ignored_rules.contains(rule);
    };
    const std::string& role = play.role.text;
    std::map<std::string_view, std::uint32_t> most;
    for (const Organisation::Quota& each : group.type->roles)
      most[each.name.text] = each.bounds.most;
    if (!most.contains(role)) {
      if (enforces("role_in_group"))
        error(play.role.span,
              fmt::format("the group {} has no role {}", name, syntax::in_quotes(role)),
              hint_for(role, keys_of(most)));
      return;
    }
    for (const auto& [agent, instances] : team_of(play.agents)) {
      std::set<std::string>& roles = group.roles_of[agent];
      for (const std::string& other : roles)
        if (enforces("role_compatibility") &&
            !group.organisation->are_compatible(role, other, *group.type))
          error(play.role.span,
                fmt::format("{} plays {} in {}, which is not compatible with {}", agent, other,
                            name, role),
                "add a <compatibility> to the group's <formation-constraints>");
      if (roles.insert(role).second && (group.players[role] += instances) > most[role] &&
          enforces("role_cardinality"))
        return error(play.role.span,
                     fmt::format("{} may have no more than {} of {}, and this makes {}", name,
                                 most[role], role, group.players[role]));
    }
  }

  void add_owners(const Jcm::Instance& instance) {
    for (const auto* boards : {&instance.groups, &instance.schemes})
      for (const Jcm::Board& board : *boards)
        if (board.owner && !team_of(*board.owner).empty())
          own_step(board.owner->span, path_of(instance.name.text, board.name.text), "setOwner",
                   {Term::atom(board.owner->text)});
  }

  void add_duties(const Jcm::Instance& instance) {
    const std::string& home = instance.name.text;
    std::vector<std::string_view> schemes;
    schemes.reserve(instance.schemes.size());
    for (const Jcm::Board& scheme : instance.schemes) schemes.emplace_back(scheme.name.text);
    for (const Jcm::Board& group : instance.groups) {
      for (const Mention& scheme : group.schemes) {
        if (std::ranges::find(schemes, scheme.text) == schemes.end())
          error(scheme.span,
                fmt::format("{} has no scheme {}", home, syntax::in_quotes(scheme.text)),
                hint_for(scheme.text, schemes));
        own_step(scheme.span, path_of(home, group.name.text), "addSchemeWhenFormationOk",
                 {Term::atom(scheme.text)});
      }
    }
  }

  Jcm jcm_;
  std::string folder_;
  const FileSystem& files_;
  Problems& problems_;
  syntax::Reporter reporter_;
  ListBuilder steps_;
  std::map<std::string, Team> teams_;
  std::set<std::uint32_t> unknown_agents_;  // Where they are written, so each is reported once.
  std::map<std::string, std::map<std::string, Mention>> artifacts_{{"main", {}}};  // By workspace.
  std::map<std::string, Span> classes_;
  std::deque<Organisation> specifications_;
  std::map<Place, GroupState> groups_;
};

}  // namespace

void add_workspaces(Project& project, const Term& steps) {
  Problems none;
  const std::string name = "society/member.asl";
  const Unit member =
      Loader(nullptr, {}).load_text("$tenet/" + name, std::string(*bundled_source(name)), none);
  for (AgentEntry& entry : project.agents) {
    // The first of these gets the first event.
    entry.beliefs.insert(entry.beliefs.begin(), member.beliefs.begin(), member.beliefs.end());
    entry.plans = member.plans;
  }
  const Term set_up = intern({.name = "set_up", .arity = 1, .space = Term::atom("own")});
  project.agents.insert(project.agents.begin(),
                        {.name = "/",
                         .source = std::string(artifact_scheme) + "tenet.Workspaces",
                         .goals = {{.term = Term::structure(set_up, {steps})}}});
  project.has_artifacts = true;
}

std::optional<Project> read_jcm(const std::string& path, std::string text, const FileSystem& files,
                                Problems& problems) {
  const PermanentSymbols permanent;
  std::optional<Jcm> jcm = parse_jcm(path, std::move(text), files, problems);
  if (!jcm) return std::nullopt;
  return Setup(std::move(*jcm), std::filesystem::path(path).parent_path().string(), files, problems)
      .run();
}

}  // namespace tenet::society
