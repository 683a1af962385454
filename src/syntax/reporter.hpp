#pragma once

#include "syntax/diagnostic.hpp"

namespace tenet::syntax {

// Unwinds to where reading can resume. The problem has been reported already.
struct SyntaxError {};

// Collects the problems of one load, up to the limits on their number.
class Reporter {
 public:
  explicit Reporter(Problems& problems) : problems_(problems) {}

  void report(Problem problem);
  void error(std::string_view code, Span span, std::string message, std::string help = {});
  void warn(std::string_view code, Span span, std::string message, std::string help = {});
  // Reports a limit that was passed, after which nothing more is read.
  void stop(Span span, std::string message, std::string help = {});

  bool stopped() const { return stopped_; }
  bool failed() const { return errors_ > 0; }

  // Warnings about a clause that turns out to be broken are mostly wrong guesses.
  std::size_t mark() const { return problems_.size(); }
  void drop_warnings_since(std::size_t mark);

 private:
  Problems& problems_;
  int errors_ = 0;
  int warnings_ = 0;
  bool stopped_ = false;
};

// Null, and an error, if the text is too long or is UTF-16.
std::shared_ptr<const SourceFile> open_source(std::string path, std::string url, std::string text,
                                              Reporter& reporter);

// `text` between single quotes, shortened if it is long.
std::string in_quotes(std::string_view text);

// "did you mean 'x'?", or else `otherwise`.
std::string suggestion(std::string_view name, const std::vector<std::string_view>& candidates,
                       std::string otherwise = {});

}  // namespace tenet::syntax
