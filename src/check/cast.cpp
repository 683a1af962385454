#include "check/cast.hpp"

#include <set>

#include "builtins/builtins.hpp"
#include "compile/compiler.hpp"
#include "mind/mediator.hpp"

namespace tenet::checker {
namespace {

class CastLoader {
 public:
  CastLoader(Loader& loader, Problems& problems) : loader_(loader), problems_(problems) {}

  Cast run(const Project& project, bool is_ported) {
    compiler_.builtins().has_ported_environment = is_ported;
    cast_.has_environment = project.java_environment.has_value() || project.has_artifacts;
    cast_.has_custom_classes = !project.other_java.empty();
    if (project.java_environment && !is_ported) warn(*project.java_environment);
    for (const JavaUse& use : project.other_java) warn(use.problem);

    const auto if_missing =
        project.has_parts_elsewhere ? Problem::Severity::Warning : Problem::Severity::Error;
    for (const AgentEntry& entry : project.agents) {
      if (is_artifact_name(Term::atom(entry.name))) continue;
      Member& member = member_for({entry.source, entry.span}, if_missing);
      member.names.push_back(entry.name);
      add_unit(member, {.beliefs = entry.beliefs, .goals = entry.goals});
    }
    // Not a range: the members grow in number.
    for (std::size_t done = 0; done < cast_.members.size();) follow_files(cast_.members[done++]);
    return std::move(cast_);
  }

 private:
  void warn(Problem problem) {
    problem.severity = Problem::Severity::Warning;
    problems_.push_back(std::move(problem));
  }

  Member& member_for(const Facts::FileUse& source, Problem::Severity if_missing) {
    Member*& member = by_source_[source.path];
    if (member == nullptr) {
      member = &cast_.members.emplace_back();
      add_file(*member, source, if_missing);
    }
    return *member;
  }

  void follow_files(Member& member) {
    std::set<std::string> seen;
    for (std::size_t done = 0; done < member.facts.included.size();) {
      const Facts::FileUse file = member.facts.included[done++];
      if (seen.insert(file.path).second) add_file(member, file, Problem::Severity::Warning);
    }
    for (const Facts::FileUse& file : member.facts.created)
      member_for(file, Problem::Severity::Warning);
  }

  void add_file(Member& member, const Facts::FileUse& file, Problem::Severity if_missing) {
    Problems found;
    std::optional<Unit> unit = loader_.load({.path = file.path, .from = file.span}, found);
    for (Problem& problem : found) {
      // A directive that resembles none of Tenet's may be one that the project defines in Java.
      if (problem.code == "unknown-directive" && !problem.help.starts_with("did you mean"))
        problem.code = "needs-java";
      if (!unit) problem.severity = if_missing;
      if (problem.code == "needs-java") problem.severity = Problem::Severity::Warning;
      const bool is_error = problem.severity == Problem::Severity::Error;
      member.has_errors |= is_error;
      member.is_incomplete |=
          is_error || problem.code == "needs-java" || problem.code == "missing-file";
      problems_.push_back(std::move(problem));
    }
    if (member.is_incomplete) member.facts.assume_anything();
    if (unit) add_unit(member, std::move(*unit));
  }

  void add_unit(Member& member, Unit unit) {
    Problems found;
    std::uint32_t labels = 0;
    Program program = compiler_.compile(unit, labels, found);
    if (program.declarations && !has_errors(found)) member.programs.push_back(std::move(program));
    for (Problem& problem : found)
      problem.code == "needs-java" ? warn(std::move(problem))
                                   : problems_.push_back(std::move(problem));
    member.facts.add(member.units.emplace_back(std::move(unit)));
  }

  Loader& loader_;
  Problems& problems_;
  Compiler compiler_{standard_builtins()};
  Cast cast_;
  std::map<std::string, Member*> by_source_;
};

}  // namespace

Cast load_cast(const Project& project, bool has_ported_environment, Loader& loader,
               Problems& problems) {
  return CastLoader(loader, problems).run(project, has_ported_environment);
}

}  // namespace tenet::checker
