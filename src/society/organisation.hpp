// An organisation's specification, as a Moise XML file gives it.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "syntax/reporter.hpp"
#include "term/term.hpp"

namespace tenet::society {

// A name, and where it is written.
struct Mention {
  std::string text;
  Span span;
};

struct Organisation {
  struct Bounds {
    static constexpr std::uint32_t unlimited = 2'147'483'647;

    std::uint32_t least = 0;
    std::uint32_t most = unlimited;
  };
  struct Quota {
    Mention name;
    Bounds bounds;
  };
  using Properties = std::vector<std::pair<Mention, Mention>>;

  struct Role {
    Mention name;
    std::vector<Mention> parents{};
  };
  // A link or a compatibility.
  struct Relation {
    Mention from;
    Mention to;
    std::string type;
    bool is_between_groups = false;
    bool extends_to_subgroups = false;
    bool is_mutual = false;
  };
  struct Group {
    Mention name;
    Bounds bounds{};  // Of its instances in one of its parent.
    std::vector<Quota> roles{};
    std::vector<Quota> overall{};  // Of a role's players, here and in subgroups together.
    std::vector<Relation> links{};
    std::vector<Relation> compatibilities{};
    std::vector<Group> subgroups{};
    Properties properties{};
  };

  struct Duration {
    std::string text{};
    std::optional<double> milliseconds{};  // Nothing for no limit.
  };
  struct Goal {
    Mention name;
    std::string type{};
    std::string description{};
    std::optional<std::uint32_t> agents_needed{};  // Nothing for all that are committed.
    Duration time{};
    std::vector<std::pair<std::string, std::optional<std::string>>> arguments{};
    std::vector<Mention> depends_on{};
    std::string plan{};  // "sequence", "choice" or "parallel", if it has subgoals.
    std::vector<Goal> subgoals{};
  };
  struct Mission {
    Mention name;
    Bounds bounds{};
    std::vector<Mention> goals{};
    std::vector<Mention> preferred{};
  };
  struct Scheme {
    Mention name;
    Goal root{};
    std::vector<Mission> missions{};
    Properties properties{};
  };
  struct Norm {
    Mention name;
    Mention role;
    Mention mission;  // Perhaps as `scheme.mission`.
    std::string type;
    Duration time;
  };

  // organisation.cpp
  // The role itself, and those that it extends at any depth.
  std::vector<std::string> lineage(const std::string& role) const;
  // Null if there is none. `path` gets the groups from the root down to it.
  const Group* find_group(std::string_view type, std::vector<const Group*>* path = nullptr) const;
  const Scheme* find_scheme(std::string_view type) const;
  // The group's own, and those of the groups around it that extend to subgroups.
  std::vector<const Relation*> compatibilities_in(const Group& group) const;
  bool are_compatible(const std::string& a, const std::string& b, const Group& group) const;
  // The mission's name without its scheme's, if the norm is for this scheme.
  static std::optional<std::string> mission_of(const Norm& norm, const Scheme& scheme);

  std::string name;
  std::map<std::string, Role> roles;
  std::optional<Group> root;
  std::vector<Scheme> schemes;
  std::vector<Norm> norms;
  std::set<std::string> ignored_rules;  // Those whose breach does not refuse an operation.
  // What is right in Moise but that Tenet cannot run, as errors with the code "needs-java". They
  // are kept apart because such a file can still be checked.
  Problems unsupported;
};

// organisation.cpp
// Which goals each goal has to wait for: all of `earlier`, and one of `options` if there are any.
struct Precedence {
  const Organisation::Goal* goal;
  const Organisation::Goal* parent;
  std::vector<std::string> earlier{};
  std::vector<std::string> options{};
};
// In the order of the file.
std::vector<Precedence> precedences(const Organisation::Scheme& scheme);

// organisation_reader.cpp
// Nothing, and errors, unless the file is well formed and consistent.
std::optional<Organisation> parse_organisation(std::string path, std::string text,
                                               Problems& problems);
// Whether a file of any origin claims to be one.
bool is_organisation_text(std::string_view text);
// Where the file is, relative to the project's folder: there, in one of `search`, or in src/org.
std::optional<std::string> find_organisation(const std::string& name, const std::string& folder,
                                             std::vector<std::string> search,
                                             const FileSystem& files);
std::optional<Organisation> load_organisation(const std::string& name, const Span& from,
                                              const std::string& folder,
                                              const std::vector<std::string>& search,
                                              const FileSystem& files, Problems& problems);

// organisation_rules.cpp
void check_consistency(const Organisation& organisation, syntax::Reporter& reporter);
void report_twice(std::string_view kind, const Mention& name, const Mention& earlier,
                  syntax::Reporter& reporter);
// "did you mean ...?" for a name that is not among `known`, or else a list of them.
std::string hint_for(std::string_view name, const std::vector<std::string_view>& known);

// organisation_terms.cpp
// `organisation(Specification, Boards)`, with a `board(Kind, Type, Specification, Facts)` for each
// group and scheme. The boards in lib/artifacts/ora4mas say what the facts are.
Term describe_organisation(const Organisation& organisation);

}  // namespace tenet::society
