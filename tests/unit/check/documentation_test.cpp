#include "runtime/disk.hpp"
#include "support.hpp"

namespace tenet::checker {
namespace {

TEST(Documentation, EachExampleGivesAWarningThatItsHeadingNames) {
  const std::string page = Disk().read(TENET_SOURCE_DIR "/docs/check.md").value_or("");
  const std::string fence = "```agentspeak\n";
  ASSERT_THAT(page, testing::HasSubstr(fence));
  for (auto at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
    at += fence.size();
    const std::size_t heading = page.rfind("\n### ", at) + 1;
    const std::string title = page.substr(heading, page.find('\n', heading) - heading);
    const Report report = report_on({{"ann.asl", page.substr(at, page.find("```", at) - at)}});
    EXPECT_GT(report.warnings, 0) << title;
    for (const Problem& problem : report.problems)
      EXPECT_THAT(title, testing::HasSubstr(problem.code));
  }
}

}  // namespace
}  // namespace tenet::checker
