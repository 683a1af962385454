#include "syntax/source.hpp"

#include <algorithm>

namespace tenet {

SourceFile::SourceFile(std::string path, std::string url, std::string text)
    : path_(std::move(path)), url_(std::move(url)), text_(std::move(text)) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text_.starts_with(byte_order_mark)) text_.erase(0, byte_order_mark.size());
  const std::string_view all = text_;
  const auto starts_after = [&](char line_end) {
    for (std::size_t at = all.find(line_end); at != std::string::npos;
         at = all.find(line_end, at + 1))
      if (line_end == '\n' || text_[at + 1] != '\n')
        line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
    return std::ssize(line_starts_);
  };
  const auto line_feeds = starts_after('\n');
  starts_after('\r');
  std::ranges::inplace_merge(line_starts_, line_starts_.begin() + line_feeds);
}

std::uint32_t SourceFile::line_at(std::uint32_t offset) const {
  const auto next_line = std::ranges::upper_bound(line_starts_, offset);
  return static_cast<std::uint32_t>(next_line - line_starts_.begin()) + 1;
}

std::uint32_t SourceFile::column_at(std::uint32_t offset) const {
  const std::uint32_t start = line_start(line_at(offset));
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  const std::string_view before = text().substr(start, offset - start);
  return static_cast<std::uint32_t>(std::ranges::count_if(before, starts_character)) + 1;
}

std::uint32_t SourceFile::line_start(std::uint32_t line) const {
  if (line <= 1) return 0;
  return line - 2 < line_starts_.size() ? line_starts_[line - 2]
                                        : static_cast<std::uint32_t>(text_.size());
}

std::string_view SourceFile::line_text(std::uint32_t line) const {
  const std::string_view rest = text().substr(line_start(line));
  return rest.substr(0, rest.find_first_of("\r\n"));
}

}  // namespace tenet
