#include "why/sources.hpp"

#include <charconv>

#include "runtime/disk.hpp"
#include "syntax/loader.hpp"

namespace tenet::why {
namespace {

// Files keep the names that the trace has for them, wherever they are found.
class TracedFiles final : public FileSystem {
 public:
  explicit TracedFiles(std::filesystem::path fallback) : fallback_(std::move(fallback)) {}

  std::optional<std::string> read(const std::string& path) const override {
    std::optional<std::string> text = disk_.read(path);
    return text ? text : disk_.read((fallback_ / path).string());
  }
  std::vector<std::string> list(const std::string& folder) const override {
    return disk_.list(folder);
  }

 private:
  Disk disk_;
  std::filesystem::path fallback_;
};

std::string file_of(std::string_view at) { return std::string(at.substr(0, at.rfind(':'))); }

}  // namespace

SourceFiles::SourceFiles(const std::filesystem::path& trace,
                         std::map<std::string, std::string> named)
    : SourceFiles(std::make_shared<TracedFiles>(trace.parent_path()), std::move(named)) {}

std::string_view SourceFiles::line(std::string_view at) {
  const auto [known, is_new] = files_.try_emplace(file_of(at));
  auto& [path, file] = *known;
  if (is_new)
    if (auto text = store_->read(path)) file.emplace(path, path, std::move(*text));
  if (!file || path.size() == at.size()) return {};

  std::uint32_t number = 0;
  std::from_chars(at.data() + path.size() + 1, at.data() + at.size(), number);
  if (number == 0 || number > file->line_at(static_cast<std::uint32_t>(file->text().size())))
    return {};
  const std::string_view text = file->line_text(number);
  return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

const Unit* SourceFiles::program(std::string_view at) {
  const auto [known, is_new] = programs_.try_emplace(file_of(at));
  auto& [path, unit] = *known;
  if (is_new && !path.empty()) {
    Problems problems;
    unit = Loader(store_, {.named = named_}).load({path}, problems);
    if (has_errors(problems)) unit.reset();
  }
  return unit ? &*unit : nullptr;
}

std::string place_of(const Span& span) {
  return span.file ? span.file->path() + ":" + std::to_string(span.line()) : "";
}

}  // namespace tenet::why
