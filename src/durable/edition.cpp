#include "durable/edition.hpp"

#include <fmt/format.h>

#include "mind/declared/state.hpp"
#include "term/literal.hpp"

namespace tenet::durable {
namespace {

Digest digest_of_term(const Term& term, Digest so_far) {
  return digest("\n", digest(notation_of(term), so_far));
}

// Without its folder, since the project may be run from another.
std::string_view file_name_of(const Span& span) {
  const std::string_view url = span.file ? std::string_view(span.file->url()) : "";
  return url.substr(url.find_last_of(":/") + 1);
}

// The nodes of views are stored, and only fit the stages that they were made for.
Digest digest_of_views(const Catalog& catalog, Digest so_far) {
  for (const Catalog::ViewInfo& info : catalog.views) {
    so_far = digest(fmt::format("view {} {}", info.stratum, info.view->variables), so_far);
    for (const View::Stage& stage : info.view->stages)
      so_far = digest_of_term(stage.condition.rule->source.term, so_far);
  }
  return so_far;
}

}  // namespace

void Manifest::describe(Form& form) {
  form.digests("beliefs", beliefs);
  form.digests("goals", goals);
}

Digest digest_of_fact(const Term& fact) {
  return digest(notation_of(
      fact.is_literal() ? with_annotations(fact, with_default_source(fact.annotations())) : fact));
}

Edition::Edition(const Keeper::Design& design, const Agent& prototype)
    : program(design.program),
      plans(prototype.plans),
      options(prototype.options),
      catalog(design.catalog),
      entry(design.entry.name),
      is_listed(design.is_listed),
      from(is_listed ? Span() : design.entry.span) {
  // Agents that come back from the store share it, on any thread.
  plans->freeze();
  Digest all = digest(fmt::format("{} {} {}\n", entry, is_listed, file_name_of(from)));
  for (const auto& file : files()) all = digest(hex(digest(file->text())), all);
  // What the project adds is in its file, but another entry there may add something else.
  for (const Program::Belief& belief : program.beliefs)
    if (belief.span.file != program.source.file)
      all = digest_of_term(belief.rule ? belief.rule->source.term : belief.fact, all);
  for (const Clause& goal : program.goals) all = digest_of_term(goal.term, all);
  if (catalog) all = digest_of_views(*catalog, all);
  id = static_cast<std::int64_t>(all >> 1);
}

std::vector<std::shared_ptr<const SourceFile>> Edition::files() const {
  std::vector<std::shared_ptr<const SourceFile>> found;
  const auto add = [&](const Span& span) {
    if (span.file && (found.empty() || found.back() != span.file) &&
        std::ranges::count(found, span.file) == 0)
      found.push_back(span.file);
  };
  add(program.source);
  for (const Program::Belief& belief : program.beliefs) add(belief.span);
  for (const Clause& goal : program.goals) add(goal.span);
  for (const auto& plan : program.plans) add(plan->source.span);
  if (!program.declarations) return found;
  const auto& [beliefs, derivations, desires, actions, policy, conduct] = *program.declarations;
  for (const auto& belief : beliefs) add(belief.span);
  for (const auto& derivation : derivations) add(derivation.span);
  for (const auto& desire : desires) add(desire.span);
  for (const auto& action : actions) add(action.span);
  if (policy) add(policy->span);
  return found;
}

void Edition::name(const std::shared_ptr<const Code>& code) {
  const Clause& source = code->source;
  Digest name = digest_of_term(source.term, digest(file_name_of(source.span)));
  for (const std::string& variable : source.variables) name = digest(variable + ",", name);
  // The same text may stand twice.
  while (!code_.emplace(name, code).second) name = digest("again", name);
  ids_.emplace(code.get(), name);
  if (source.term.has(words.plan))
    for (const auto& subplan : static_cast<const Plan&>(*code).subplans) this->name(subplan);
}

void Edition::name_code() {
  if (!ids_.empty()) return;
  for (const Plan* plan : plans->all()) name(plans->owner_of(*plan));
  for (const Program::Belief& belief : program.beliefs)
    if (belief.rule) name(belief.rule);
}

std::optional<Digest> Edition::id_of(const Code& code) {
  name_code();
  const auto found = ids_.find(&code);
  return found != ids_.end() ? std::optional(found->second) : std::nullopt;
}

std::shared_ptr<const Code> Edition::find(Digest code) {
  name_code();
  const auto found = code_.find(code);
  return found != code_.end() ? found->second : nullptr;
}

const Manifest& Edition::manifest() {
  if (manifest_) return *manifest_;
  Manifest& made = manifest_.emplace();
  for (const Program::Belief& belief : program.beliefs)
    made.beliefs.push_back(belief.rule ? *id_of(*belief.rule) : digest_of_fact(belief.fact));
  for (const Clause& goal : program.goals) made.goals.push_back(digest_of_fact(goal.term));
  return made;
}

}  // namespace tenet::durable
