// What Tenet reports, and what it throws.
#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace tenet {

struct Diagnostic {
  enum class Severity : std::uint8_t { Error, Warning };

  Severity severity = Severity::Error;
  std::string code;  // Stable, for tools: "syntax", "needs-java", "goal-failed", "blocked", ...
  std::string file;  // Empty if it is about no place in particular.
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::string message;
  std::string help;
  std::string text;  // All of it for a terminal, with the source line and a caret.
};

// Bad source, or a call that cannot be carried out. The world stays as it was.
class Error : public std::runtime_error {
 public:
  explicit Error(std::vector<Diagnostic> diagnostics);

  const std::vector<Diagnostic>& diagnostics() const { return *diagnostics_; }

 private:
  std::shared_ptr<const std::vector<Diagnostic>> diagnostics_;
};

}  // namespace tenet
