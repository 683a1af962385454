// Runs the program that docs/embedding.md shows.
#include <iostream>
#include <sstream>

#include "support.hpp"

namespace example {
namespace {

// Its headers are included above, so here it only defines an ordinary function named `main`.
#include "embedding_example.inc"

}  // namespace
}  // namespace example

namespace tenet::test {
namespace {

std::string contents(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(TENET_SOURCE_DIR "/" + path).rdbuf();
  return text.str();
}

TEST(Embedding, TheManualShowsTheExampleAndItsOutput) {
  ::testing::internal::CaptureStdout();
  const int status = example::main();
  const std::string output = ::testing::internal::GetCapturedStdout();

  EXPECT_EQ(status, 0);
  const std::string source = contents("tests/unit/runtime/embedding_example.inc");
  EXPECT_THAT(contents("docs/embedding.md"),
              HasSubstr("```cpp\n" + source + "```\n\n```text\n" + output + "```\n"));
}

}  // namespace
}  // namespace tenet::test
