// The grammar of Moise's XML. The parser expands no entity that a file defines, and opens no other
// file.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "society/xml_element.hpp"
#include "syntax/locate.hpp"

namespace tenet::society {
namespace {

using O = Organisation;

constexpr std::string_view root_element = "organisational-specification";

// What the boards enforce, by the names that a <property> has for them.
const XmlElement::Words& enforced_rules() {
  static const XmlElement::Words rules{"role_in_group",        "role_cardinality",
                                       "role_compatibility",   "well_formed_responsible",
                                       "subgroup_cardinality", "mission_permission",
                                       "mission_left",         "mission_cardinality",
                                       "ach_not_enabled_goal", "ach_not_committed_goal"};
  return rules;
}

std::optional<double> milliseconds_of(std::string_view text) {
  constexpr double day = 86'400e3;
  constexpr std::pair<std::string_view, double> units[]{
      {"millisecond", 1}, {"second", 1e3},   {"minute", 60e3},    {"hour", 3'600e3},
      {"day", day},       {"week", 7 * day}, {"month", 30 * day}, {"year", 365 * day}};
  if (text == "now") return 0;
  double amount = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), amount);
  std::string_view unit = text.substr(static_cast<std::size_t>(end - text.data()));
  unit.remove_prefix(std::min(unit.find_first_not_of(' '), unit.size()));
  if (unit.ends_with('s')) unit.remove_suffix(1);
  for (const auto& [name, size] : units)
    if (fault == std::errc() && unit == name && amount >= 0 && amount * size <= 1000 * 365 * day)
      return amount * size;
  return std::nullopt;
}

class OrganisationReader {
 public:
  explicit OrganisationReader(syntax::Reporter& reporter) : reporter_(reporter) {}

  Organisation run(const XmlElement& top) {
    top.allow({"id", "os-version"}, {"properties", "structural-specification",
                                     "functional-specification", "normative-specification"});
    organisation_.name = top.text("id", "organisation");
    if (const auto part = top.optional("structural-specification")) structure(*part);
    if (const auto part = top.optional("functional-specification")) {
      part->allow({}, {"properties", "scheme"});
      for (const XmlElement& each : part->all("scheme")) scheme(each);
    }
    if (const auto part = top.optional("normative-specification")) {
      part->allow({}, {"properties", "norm", "npl-norms"});
      for (const XmlElement& each : part->all("npl-norms"))
        unsupported(each.span(), "norms written in NPL");
      management(properties(*part));
      for (const XmlElement& each : part->all("norm")) norm(each);
    }
    return std::move(organisation_);
  }

 private:
  void unsupported(const Span& span, std::string_view what, std::string help = {}) {
    organisation_.unsupported.push_back({.code = "needs-java",
                                         .span = span,
                                         .message = fmt::format("Tenet does not support {}", what),
                                         .help = std::move(help)});
  }

  static O::Properties properties(const XmlElement& owner) {
    O::Properties all;
    for (const XmlElement& each : owner.all_in("properties", "property")) {
      each.allow({"id", "value"}, {});
      all.emplace_back(each.required("id"), each.required("value"));
    }
    return all;
  }

  static O::Bounds bounds(const XmlElement& element) {
    const O::Bounds found{element.count("min").value_or(0),
                          element.count("max").value_or(O::Bounds::unlimited)};
    if (found.least > found.most)
      element.error(
          fmt::format("'min' is {}, which is more than 'max', {}", found.least, found.most));
    return found;
  }

  O::Duration duration(const XmlElement& element, const char* attribute) {
    const std::optional<Mention> written = element.find(attribute);
    if (!written || written->text.empty() || written->text == "never") return {};
    const std::optional<double> length = milliseconds_of(written->text);
    if (!length)
      reporter_.error("organisation", written->span,
                      syntax::in_quotes(written->text) + " is no length of time",
                      "write it like '30 seconds' or '2 days', up to 1000 years");
    return {written->text, length};
  }

  void structure(const XmlElement& element) {
    element.allow({}, {"properties", "role-definitions", "link-types", "group-specification"});
    for (const XmlElement& each : element.all_in("role-definitions", "role")) {
      each.allow({"id"}, {"properties", "extends"});
      O::Role role{each.identifier("id")};
      for (const XmlElement& parent : each.all("extends")) {
        parent.allow({"role"}, {});
        role.parents.push_back(parent.identifier("role"));
      }
      const auto [earlier, is_new] = organisation_.roles.try_emplace(role.name.text, role);
      if (!is_new) report_twice("role", role.name, earlier->second.name, reporter_);
    }
    if (const auto top = element.optional("group-specification")) organisation_.root = group(*top);
  }

  static O::Relation relation(const XmlElement& element) {
    element.allow({"from", "to", "type", "scope", "extends-subgroups", "bi-dir"}, {"properties"});
    const auto flag = [&](const char* name) {
      const std::string value = element.one_of(name, {"true", "false", "1", "0"}, "false");
      return value == "true" || value == "1";
    };
    return {element.identifier("from"),
            element.identifier("to"),
            element.text("type", element.name()),
            element.one_of("scope", {"intra-group", "inter-group"}, "intra-group") == "inter-group",
            flag("extends-subgroups"),
            flag("bi-dir")};
  }

  O::Group group(const XmlElement& element) {
    element.allow({"id", "min", "max"},
                  {"properties", "roles", "links", "subgroups", "formation-constraints"});
    O::Group made{element.identifier("id"), bounds(element)};
    made.properties = properties(element);
    for (const XmlElement& each : element.all_in("roles", "role")) {
      each.allow({"id", "min", "max"}, {});
      made.roles.push_back({each.identifier("id"), bounds(each)});
      // Naming a role in a group is enough to define it.
      organisation_.roles.try_emplace(made.roles.back().name.text, O::Role{made.roles.back().name});
    }
    for (const XmlElement& each : element.all_in("links", "link"))
      made.links.push_back(relation(each));
    if (const auto subgroups = element.optional("subgroups")) {
      subgroups->allow({}, {"group-specification", "include-group-specification"});
      for (const XmlElement& each : subgroups->all("include-group-specification"))
        unsupported(each.span(), "including a group from elsewhere",
                    "copy the group into this file");
      for (const XmlElement& each : subgroups->all("group-specification"))
        made.subgroups.push_back(group(each));
    }
    if (const auto constraints = element.optional("formation-constraints")) {
      constraints->allow({}, {"cardinality", "compatibility"});
      for (const XmlElement& each : constraints->all("compatibility"))
        made.compatibilities.push_back(relation(each));
      for (const XmlElement& each : constraints->all("cardinality")) cardinality(each, made);
    }
    return made;
  }

  void cardinality(const XmlElement& element, O::Group& owner) {
    element.allow({"object", "id", "min", "max"}, {});
    const O::Quota quota{element.identifier("id"), bounds(element)};
    if (element.one_of("object", {"role", "group"}, "") != "group")
      return owner.overall.push_back(quota);
    const auto subgroup = std::ranges::find_if(
        owner.subgroups, [&](const O::Group& each) { return each.name.text == quota.name.text; });
    if (subgroup != owner.subgroups.end()) subgroup->bounds = quota.bounds;
    // It may be one that is included.
    if (subgroup != owner.subgroups.end() || !organisation_.unsupported.empty()) return;
    reporter_.error(
        "organisation", quota.name.span,
        fmt::format("the group {} has no subgroup {}", owner.name.text, quota.name.text));
  }

  O::Goal goal(const XmlElement& element) {
    element.allow({"id", "min", "ds", "type", "ttf", "location"},
                  {"argument", "depends-on", "plan"});
    O::Goal made{
        element.identifier("id"),
        element.one_of("type", {"performance", "achievement", "maintenance"}, "performance"),
        element.text("ds"), element.count("min"), duration(element, "ttf")};
    if (made.type == "maintenance")
      unsupported(element.required("type").span, "maintenance goals",
                  "use 'resetGoal' to repeat a goal, or give the agent a desire with 'maintain'");
    for (const XmlElement& each : element.all("argument")) {
      each.allow({"id", "value"}, {});
      made.arguments.emplace_back(
          each.identifier("id").text,
          each.find("value") ? std::optional(each.text("value")) : std::nullopt);
    }
    for (const XmlElement& each : element.all("depends-on")) {
      each.allow({"goal"}, {});
      made.depends_on.push_back(each.identifier("goal"));
    }
    if (const auto plan = element.optional("plan")) {
      plan->allow({"operator", "success-rate"}, {"properties", "goal"});
      made.plan = plan->one_of("operator", {"sequence", "choice", "parallel"}, "");
      for (const XmlElement& each : plan->all("goal")) made.subgoals.push_back(goal(each));
      if (made.subgoals.empty()) plan->error("a <plan> needs at least one <goal>");
    }
    return made;
  }

  void scheme(const XmlElement& element) {
    element.allow({"id"}, {"properties", "goal", "mission", "notification-policy"});
    O::Scheme made{element.identifier("id")};
    made.properties = properties(element);
    const std::optional<XmlElement> root = element.optional("goal");
    root ? void(made.root = goal(*root)) : element.error("a <scheme> needs a <goal>");
    for (const XmlElement& each : element.all("notification-policy"))
      unsupported(each.span(), "notification policies");
    for (const XmlElement& each : element.all("mission")) {
      each.allow({"id", "min", "max"}, {"properties", "goal", "preferred"});
      O::Mission& mission =
          made.missions.emplace_back(O::Mission{each.identifier("id"), bounds(each)});
      for (const XmlElement& part : each.all("goal")) {
        part.allow({"id"}, {});
        mission.goals.push_back(part.identifier("id"));
      }
      for (const XmlElement& other : each.all("preferred"))
        mission.preferred.push_back(other.identifier("mission"));
    }
    organisation_.schemes.push_back(std::move(made));
  }

  void management(const O::Properties& settings) {
    for (const std::string_view rule : enforced_rules()) {
      const Mention* chosen = nullptr;
      for (const auto& [key, value] : settings)
        if (key.text == rule || (key.text == "default_management" && chosen == nullptr))
          chosen = &value;
      if (chosen != nullptr && chosen->text == "ignore") organisation_.ignored_rules.emplace(rule);
    }
    for (const auto& [key, value] : settings)
      if ((key.text == "default_management" ||
           std::ranges::count(enforced_rules(), key.text) > 0) &&
          value.text != "ignore" && value.text != "fail")
        unsupported(value.span, "managing a rule by " + syntax::in_quotes(value.text),
                    "use 'fail' or 'ignore'");
  }

  void norm(const XmlElement& element) {
    element.allow({"id", "role", "type", "mission", "time-constraint", "condition"},
                  {"properties"});
    if (element.text("condition", "true") != "true")
      unsupported(element.required("condition").span, "a condition on a norm");
    organisation_.norms.push_back({element.identifier("id"), element.identifier("role"),
                                   element.identifier("mission"),
                                   element.one_of("type", {"obligation", "permission"}, ""),
                                   duration(element, "time-constraint")});
  }

  syntax::Reporter& reporter_;
  Organisation organisation_;
};

std::string in_folder(const std::string& folder, const std::string& name) {
  return syntax::normal_path((std::filesystem::path(folder) / name).generic_string());
}

}  // namespace

std::optional<Organisation> parse_organisation(std::string path, std::string text,
                                               Problems& problems) {
  syntax::Reporter reporter(problems);
  std::string url = "file:" + path;
  const auto file = syntax::open_source(std::move(path), std::move(url), std::move(text), reporter);
  if (!file) return std::nullopt;
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(
      file->text().data(), file->text().size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) {
    const auto at = static_cast<std::uint32_t>(
        std::min(static_cast<std::size_t>(parsed.offset), file->text().size()));
    std::string why = parsed.description();
    why[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(why[0])));
    reporter.error("syntax", {file, at, at}, "this is not well-formed XML: " + why);
    return std::nullopt;
  }
  const XmlElement top(document.document_element(), file, reporter);
  if (top.name() != root_element) {
    top.error(fmt::format("an organisation's file holds one <{}>", root_element));
    return std::nullopt;
  }
  Organisation organisation = OrganisationReader(reporter).run(top);
  if (!reporter.failed()) check_consistency(organisation, reporter);
  return reporter.failed() ? std::nullopt : std::optional(std::move(organisation));
}

bool is_organisation_text(std::string_view text) {
  return text.find(fmt::format("<{}", root_element)) != std::string_view::npos;
}

std::optional<std::string> find_organisation(const std::string& name, const std::string& folder,
                                             std::vector<std::string> search,
                                             const FileSystem& files) {
  search.insert(search.begin(), ".");
  search.emplace_back("src/org");
  for (const std::string& each : search)
    if (std::string path = in_folder(each, name); files.read(in_folder(folder, path))) return path;
  return std::nullopt;
}

std::optional<Organisation> load_organisation(const std::string& name, const Span& from,
                                              const std::string& folder,
                                              const std::vector<std::string>& search,
                                              const FileSystem& files, Problems& problems) {
  if (const std::optional<std::string> found = find_organisation(name, folder, search, files)) {
    const std::string path = in_folder(folder, *found);
    return parse_organisation(path, files.read(path).value_or(""), problems);
  }
  problems.push_back({.code = "missing-file",
                      .span = from,
                      .message = "cannot find " + syntax::in_quotes(name),
                      .help = "it is not in the project's folder, in src/org or in org-path"});
  return std::nullopt;
}

}  // namespace tenet::society
