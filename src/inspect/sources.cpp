#include "why/sources.hpp"

#include <set>

#include "inspect/views.hpp"
#include "mind/declared/state.hpp"
#include "serve/api.hpp"
#include "serve/parameters.hpp"
#include "syntax/locate.hpp"

namespace tenet::inspect {
namespace {

constexpr std::size_t max_lines = 2000;
constexpr std::size_t max_line_bytes = 2000;

// Where each plan begins, and each of its steps.
void visit_stops(const Plan& plan, const std::function<void(const Span&)>& visit) {
  if (plan.is_builtin || !plan.source.span.file) return;
  visit(plan.source.span);
  for (const Plan::Step& step : plan.steps)
    if (step.span.file) visit(step.span);
  for (const auto& subplan : plan.subplans) visit_stops(*subplan, visit);
}

std::vector<const SourceFile*> files_of(Mind& mind) {
  std::vector<const SourceFile*> files;
  const auto add = [&files](const Span& span) {
    if (span.file && std::ranges::count(files, span.file->path(), &SourceFile::path) == 0)
      files.push_back(&*span.file);
  };
  for (const Plan* plan : mind.agent.plans->all())
    if (!plan->is_builtin) add(plan->source.span);
  if (mind.agent.deliberation) {
    const Declarations& declared = *mind.agent.deliberation->catalog->declarations;
    for (const Declared& belief : declared.beliefs) add(belief.span);
    for (const Declared& desire : declared.desires) add(desire.span);
    for (const Declared& action : declared.actions) add(action.span);
  }
  return files;
}

class FilesOfAgent final : public FileSystem {
 public:
  explicit FilesOfAgent(Mind& mind) : files_(files_of(mind)) {}

  std::optional<std::string> read(const std::string& path) const override {
    const auto found = std::ranges::find(files_, path, &SourceFile::path);
    if (found == files_.end()) return std::nullopt;
    return std::string((*found)->text());
  }
  std::vector<std::string> list(const std::string& /*folder*/) const override { return {}; }

 private:
  std::vector<const SourceFile*> files_;
};

}  // namespace

Value profile_of(serve::Api& api, Mind& mind) {
  std::vector<std::string> files;
  for (const SourceFile* file : files_of(mind)) files.push_back(file->path());
  std::ranges::stable_partition(files, [](const std::string& path) { return path[0] != '$'; });
  Value view{{"files", files}};
  if (!files.empty()) view["source"] = files.front() + ":1";
  view["accepts"] = api.agents.accepts(mind);
  return view;
}

Sources sources_of(Mind& mind) { return std::make_shared<FilesOfAgent>(mind); }

std::optional<std::string> text_of_source(const Sources& sources, const std::string& path) {
  if (!path.starts_with('$')) return sources->read(path);
  const auto found = syntax::locate(Loader(sources, {}), path, nullptr);
  return found ? std::optional(found->text) : std::nullopt;
}

Value read_source(const Sources& sources, const serve::Request& request) {
  const std::string path = serve::text_in(request, "file");
  std::optional<std::string> text = text_of_source(sources, path);
  if (!text)
    throw serve::Refusal(404, "unknown_file", json::excerpt(path) + " is no file of the program");
  const SourceFile file(path, path, std::move(*text));
  // A line break at the end begins no further line.
  const std::size_t total =
      file.line_at(static_cast<std::uint32_t>(std::max<std::size_t>(file.text().size(), 1) - 1));
  const std::size_t first = std::clamp<std::size_t>(serve::count_in(request, "first"), 1, total);
  const std::size_t end =
      std::min(total + 1, first + std::min(serve::count_in(request, "lines"), max_lines));
  Value lines = Value::array();
  for (std::size_t line = first; line < end; ++line)
    lines.push_back(
        json::excerpt(file.line_text(static_cast<std::uint32_t>(line)), max_line_bytes));
  return {{"file", path}, {"first", first}, {"total", total}, {"lines", std::move(lines)}};
}

bool may_stop_at(Mind& mind, const std::string& file, std::uint32_t line) {
  std::set<std::uint32_t> lines;
  for (const Plan* plan : mind.agent.plans->all())
    visit_stops(*plan, [&](const Span& span) {
      if (span.file->path() == file) lines.insert(span.line());
    });
  return lines.empty() || lines.contains(line);
}

}  // namespace tenet::inspect
