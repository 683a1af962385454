#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tenet {

class SourceFile {
 public:
  // `path` is what diagnostics show. `url` is what programs see, in `code_src` and plan labels.
  // A byte-order mark is dropped. Lines end in LF, CRLF or CR.
  SourceFile(std::string path, std::string url, std::string text);

  const std::string& path() const { return path_; }
  const std::string& url() const { return url_; }
  std::string_view text() const { return text_; }

  // Lines and columns count from one; columns count characters.
  std::uint32_t line_at(std::uint32_t offset) const;
  std::uint32_t column_at(std::uint32_t offset) const;
  std::uint32_t line_start(std::uint32_t line) const;
  std::string_view line_text(std::uint32_t line) const;

 private:
  std::string path_;
  std::string url_;
  std::string text_;
  std::vector<std::uint32_t> line_starts_;  // From the second line on.
};

// A range of bytes in a file. It has no file when there is no place to point at.
struct Span {
  std::shared_ptr<const SourceFile> file;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  std::uint32_t line() const { return file ? file->line_at(begin) : 0; }
};

// How the core reads files without doing I/O itself.
class FileSystem {
 public:
  virtual ~FileSystem() = default;

  // Nothing, if there is no readable regular file at `path`.
  virtual std::optional<std::string> read(const std::string& path) const = 0;
  // Every file under `folder`, at any depth, sorted, each starting with `folder`.
  virtual std::vector<std::string> list(const std::string& folder) const = 0;
};

}  // namespace tenet
