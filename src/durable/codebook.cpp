#include "durable/codebook.hpp"

#include <fmt/format.h>

#include "durable/damage.hpp"
#include "term/error.hpp"

namespace tenet::durable {
namespace {

// A plan or rule, apart from what the compiler makes of it.
struct Listing {
  Clause clause;
  Term label;
  bool is_builtin = false;
  bool is_marked = false;
  std::optional<std::uint32_t> family_variables;  // Of a sub-plan.
  std::vector<std::uint32_t> step_ranges;
};

template <class Visit>
void visit_steps(const Plan& plan, Visit visit) {
  for (const Plan::Step& step : plan.steps) visit(step);
  for (const auto& subplan : plan.subplans) visit_steps(*subplan, visit);
}

void describe_listing(Form& form, Listing& listing, Codebook& codebook) {
  form.field("term", listing.clause.term);
  form.field("variables", listing.clause.variables);
  form.field("label", listing.label);
  form.field("builtin", listing.is_builtin);
  form.field("explained", listing.is_marked);
  form.field("family_variables", listing.family_variables);
  codebook.describe(form, "at", listing.clause.span);
  form.field("steps", listing.step_ranges);
}

std::shared_ptr<const Code> compile_listing(const Listing& listing, const Compiler& compiler) {
  Problems reported_before;
  const Clause& clause = listing.clause;
  if (clause.term.has(words.rule)) return compiler.compile_rule(clause, reported_before);
  const std::shared_ptr<Plan> plan =
      listing.family_variables
          ? compiler.compile_subplan(clause, *listing.family_variables, reported_before)
          : compiler.compile_plan(clause, reported_before, listing.is_marked);
  plan->label = listing.label;
  plan->is_builtin = listing.is_builtin;
  std::size_t next = 0;
  visit_steps(*plan, [&](const Plan::Step& step) {
    if (next + 2 > listing.step_ranges.size()) return;
    Span& span = const_cast<Plan::Step&>(step).span;
    span.begin = listing.step_ranges[next++];
    span.end = listing.step_ranges[next++];
  });
  return plan;
}

}  // namespace

Value place_column(const Span& span) {
  return span.file ? Value(as_utf8(fmt::format("{}:{}", span.file->path(), span.line()))) : Value();
}

void Codebook::describe(Form& form, std::string_view name, Span& span) {
  form.record_if(span.file != nullptr, name, [&] {
    Digest file = form.is_reading() ? 0 : keep(span.file);
    form.field_if(true, "file", [&] { form.digest_value(file); });
    if (form.is_reading()) span.file = fetch_file(file);
    form.field("from", span.begin);
    form.field("to", span.end);
  });
}

void Codebook::write(Form& form, const Code& code) {
  Listing listing{code.source};
  if (code.source.term.has(words.plan)) {
    const auto& plan = static_cast<const Plan&>(code);
    listing.label = plan.label;
    listing.is_builtin = plan.is_builtin;
    listing.is_marked = plan.is_marked;
    if (plan.is_subplan) listing.family_variables = plan.slot_of_variable.size();
    visit_steps(plan, [&](const Plan::Step& step) {
      listing.step_ranges.insert(listing.step_ranges.end(), {step.span.begin, step.span.end});
    });
  }
  describe_listing(form, listing, *this);
}

std::shared_ptr<const Code> Codebook::read(const Term& record) {
  Form form(record);
  Listing listing;
  describe_listing(form, listing, *this);
  try {
    return compile_listing(listing, compiler_);
  } catch (const StepError& error) {
    throw Damage(error.what());
  }
}

std::optional<Term> Codebook::fetch_state(const Table& table, Digest id) const {
  const std::vector<Values> rows = read_(table, {hex(id)});
  return rows.empty() ? std::nullopt : std::optional(read_term(unsealed(rows.front().back())));
}

void Codebook::keep(const Code& code, Digest id) {
  if (!kept_.insert(id).second) return;
  Passage state = Form::write(nullptr, [&](Form& form) { write(form, code); });
  changes_.push_back(
      {Change::Kind::Put,
       &schema().code,
       {hex(id), place_column(code.source.span), as_utf8(code.source_text(code.source.term, true)),
        sealed(std::move(state.text))}});
}

std::shared_ptr<const Code> Codebook::fetch(Digest id) {
  if (const auto known = fetched_.find(id); known != fetched_.end()) return known->second;
  // Agents on any thread may come to run it.
  const PermanentSymbols shared;
  const std::optional<Term> record = fetch_state(schema().code, id);
  if (!record) throw Damage("the plan or rule " + hex(id) + " is missing");
  std::shared_ptr<const Code> code = read(*record);
  fetched_ids_.emplace(code.get(), id);
  return fetched_[id] = std::move(code);
}

std::optional<Digest> Codebook::id_of_fetched(const Code& code) const {
  const auto found = fetched_ids_.find(&code);
  return found != fetched_ids_.end() ? std::optional(found->second) : std::nullopt;
}

Digest Codebook::keep(const File& file) {
  if (const auto known = file_ids_.find(file); known != file_ids_.end()) return known->second;
  // `.include` reads its file anew each time.
  if (std::has_single_bit(file_ids_.size()))
    std::erase_if(file_ids_, [](const auto& entry) { return entry.first.expired(); });
  std::string path = file->path();
  std::string url = file->url();
  std::string text(file->text());
  const Digest id = digest(text, digest(path + "\n" + url + "\n"));
  file_ids_.emplace(file, id);
  if (!files_.emplace(id, file).second || !read_(schema().sources, {hex(id)}).empty()) return id;
  Passage state = Form::write(nullptr, [&](Form& form) {
    form.field("path", path);
    form.field("url", url);
    form.field("text", text);
  });
  changes_.push_back({Change::Kind::Put,
                      &schema().sources,
                      {hex(id), as_utf8(path), sealed(std::move(state.text))}});
  return id;
}

const Codebook::File& Codebook::fetch_file(Digest id) {
  if (const auto known = files_.find(id); known != files_.end()) return known->second;
  const std::optional<Term> record = fetch_state(schema().sources, id);
  if (!record) throw Damage("the source file " + hex(id) + " is missing");
  Form form(*record);
  std::string path;
  std::string url;
  std::string text;
  form.field("path", path);
  form.field("url", url);
  form.field("text", text);
  const File& file = files_[id] = std::make_shared<SourceFile>(path, url, text);
  file_ids_.emplace(file, id);
  return file;
}

}  // namespace tenet::durable
