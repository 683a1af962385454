#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>

#include "tenet/world.hpp"

namespace tenet {

inline std::ostream& operator<<(std::ostream& out, const Diagnostic& diagnostic) {
  return out << diagnostic.code << ": " << diagnostic.text;
}

inline std::ostream& operator<<(std::ostream& out, const Solution& solution) {
  return out << solution.text;
}

}  // namespace tenet

namespace tenet::test {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Lines = std::vector<std::string>;

// A world that keeps what it prints and reports.
struct Observed {
  explicit Observed(const Options& options = {.virtual_clock = true}) : world(options) {
    world.on_output([this](const Output& output) { lines.emplace_back(output.text); });
    world.on_diagnostic([this](const Diagnostic& each) { diagnostics.push_back(each); });
  }
  Observed(const Observed&) = delete;
  Observed& operator=(const Observed&) = delete;
  ~Observed() = default;

  World world;
  Lines lines;
  std::vector<Diagnostic> diagnostics;
};

// The diagnostics of the `Error` that `call` must throw.
template <class Call>
std::vector<Diagnostic> errors_of(Call call) {
  try {
    call();
  } catch (const Error& error) {
    return error.diagnostics();
  }
  ADD_FAILURE() << "no Error was thrown";
  return {};
}

inline auto has_code(const std::string& code) {
  return ::testing::Field("code", &Diagnostic::code, code);
}

inline auto says(const std::string& text) {
  return ::testing::Field("message", &Diagnostic::message, HasSubstr(text));
}

// A new folder, which is the working folder while this lives.
class Scratch {
 public:
  Scratch() {
    std::string name = std::filesystem::temp_directory_path() / "tenet-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
    path_ = name;
    std::filesystem::current_path(path_);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::current_path(before_, ignored);
    std::filesystem::remove_all(path_, ignored);
  }

  std::filesystem::path write(const std::string& name, std::string_view text) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file) << text;
    return file;
  }

 private:
  std::filesystem::path before_ = std::filesystem::current_path();
  std::filesystem::path path_;
};

}  // namespace tenet::test
