// Runs the C++ programs that the manual shows.
#include <iostream>
#include <sstream>

#include "support.hpp"
#include "tenet/tenet.hpp"

// Their headers are included above, so here each only defines an ordinary function named `main`.
namespace {
namespace readme {
#include "readme_example.inc"
}
namespace embedding {
#include "embedding_example.inc"
}
namespace environment {
#include "environment_example.inc"
}
}  // namespace

namespace tenet::test {
namespace {

std::string contents(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(TENET_SOURCE_DIR "/" + path).rdbuf();
  return text.str();
}

void expect_shown(const std::string& page, const std::string& name, int (*program)()) {
  ::testing::internal::CaptureStdout();
  const int status = program();
  const std::string output = ::testing::internal::GetCapturedStdout();

  EXPECT_EQ(status, 0);
  const std::string source = contents("tests/unit/runtime/" + name + "_example.inc");
  EXPECT_THAT(contents(page),
              HasSubstr("```cpp\n" + source + "```\n\n```text\n" + output + "```\n"));
}

TEST(Embedding, TheManualShowsEachExampleAndItsOutput) {
  expect_shown("README.md", "readme", readme::main);
  expect_shown("docs/embedding.md", "embedding", embedding::main);
  expect_shown("docs/environments.md", "environment", environment::main);
}

}  // namespace
}  // namespace tenet::test
