#include "syntax/reporter.hpp"

#include <algorithm>

#include "syntax/limits.hpp"

namespace tenet::syntax {
namespace {

// Source begins with ASCII, so without a byte-order mark one of the first two bytes is zero.
bool is_utf16(std::string_view text) {
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
         (text.size() >= 4 && ((text[0] == 0 && text[2] == 0) || (text[1] == 0 && text[3] == 0)));
}

}  // namespace

void Reporter::report(Problem problem) {
  if (stopped_) return;
  if (problem.severity == Problem::Severity::Warning) {
    if (warnings_ == limits::warnings) return;
    ++warnings_;
  } else if (++errors_ == limits::errors) {
    problem.notes.push_back({{}, "there are too many errors; the rest was not read"});
    stopped_ = true;
  }
  problems_.push_back(std::move(problem));
}

void Reporter::error(std::string_view code, Span span, std::string message, std::string help) {
  report({Problem::Severity::Error, std::string(code), std::move(span), std::move(message),
          std::move(help)});
}

void Reporter::warn(std::string_view code, Span span, std::string message, std::string help) {
  report({Problem::Severity::Warning, std::string(code), std::move(span), std::move(message),
          std::move(help)});
}

void Reporter::stop(Span span, std::string message, std::string help) {
  error("limit", std::move(span), std::move(message), std::move(help));
  stopped_ = true;
}

void Reporter::drop_warnings_since(std::size_t mark) {
  const auto dropped =
      std::ranges::remove(problems_.begin() + static_cast<std::ptrdiff_t>(mark), problems_.end(),
                          Problem::Severity::Warning, &Problem::severity);
  warnings_ -= static_cast<int>(dropped.size());
  problems_.erase(dropped.begin(), dropped.end());
}

std::shared_ptr<const SourceFile> open_source(std::string path, std::string url, std::string text,
                                              Reporter& reporter) {
  const bool too_long = text.size() > limits::file_bytes;
  if (!too_long && !is_utf16(text))
    return std::make_shared<SourceFile>(std::move(path), std::move(url), std::move(text));
  Span start{std::make_shared<SourceFile>(std::move(path), std::move(url), "")};
  if (too_long) {
    reporter.stop(std::move(start), "the source is longer than the limit of " +
                                        std::to_string(limits::file_bytes >> 20) + " MB");
  } else {
    reporter.error("encoding", std::move(start), "the file is in UTF-16", "save it as UTF-8");
  }
  return nullptr;
}

std::string in_quotes(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.find_first_of("\r\n"), 60);
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
  return "'" + printable(text.substr(0, length)) + (length < text.size() ? "...'" : "'");
}

std::string suggestion(std::string_view name, const std::vector<std::string_view>& candidates,
                       std::string otherwise) {
  const auto nearest = nearest_name(name, candidates);
  if (!nearest) return otherwise;
  return "did you mean " + in_quotes(*nearest) + "?";
}

}  // namespace tenet::syntax
