#include <nlohmann/json.hpp>

#include "check/output.hpp"
#include "support.hpp"

namespace tenet::checker {
namespace {

TEST(Check, ReportsWhatTheCompilerFindsInFileOrder) {
  EXPECT_THAT(alone("+!a <- .prnit(1); .print(X); .length(1, 2, 3)."),
              ElementsAre("unknown-action <.prnit(1)> did you mean .print?", "unbound-variable <X>",
                          "wrong-arity <.length(1, 2, 3)>"));
}

TEST(Check, ASyntaxErrorHidesWarningsAboutWhatItSwallowed) {
  const Report report = report_on({{"ann.asl", "!ship.\n+!ship <- .print(1.\n"}});
  EXPECT_EQ(summary(report), "1 file checked: 1 error, 0 warnings\n");
}

TEST(Check, AFileThatAnotherUsesIsCheckedThereOnce) {
  const Report report = report_on({{"a_lib.asl", "!hook. +!a <- .print(X)."},
                                   {"main.asl", R"({include("a_lib.asl")} +!hook.)"}});
  EXPECT_EQ(summary(report), "2 files checked: 0 errors, 1 warning\n");
}

TEST(Check, FollowsFilesThatAreLoadedAtRunTime) {
  EXPECT_THAT(findings({{"app.mas2j", "MAS app { agents: ann; }"},
                        {"ann.asl", R"(+!a : hello <- .include("more.asl"); !extra;
                                                      .create_agent(eve, "eve.asl").)"},
                        {"more.asl", "+!extra."},
                        {"eve.asl", "+!b : never <- .send(ann, tell, hello)."}}),
              ElementsAre("no-belief <never>"));
}

TEST(Check, EachJavaClassIsOneWarning) {
  const Report report =
      report_on({{"app.mas2j", "MAS app { agents: ann agentClass Brain; bob agentClass Brain; }"},
                 {"ann.asl", "+!a <- maps.route(1); maps.route(2)."},
                 {"bob.asl", "+!a <- maps.route(3)."}});
  EXPECT_EQ(summary(report), "3 files checked: 0 errors, 2 warnings\n");
}

TEST(Check, AMissingSourceOrPathIsAnError) {
  EXPECT_EQ(report_on({{"app.mas2j", "MAS app { agents: ann; }"}}).errors, 1);
  EXPECT_EQ(report_on({{"notes.txt", ""}}).errors, 1);
  EXPECT_EQ(summary(check_paths({"gone.asl"}, FolderInMemory({}), {})),
            "0 files checked: 1 error, 0 warnings\n");
}

TEST(Check, CopesWithLongPrograms) {
  constexpr int length = 100'000;
  std::string list = "X";
  std::string sum = "X";
  std::string context = "X > 0";
  std::string body;
  for (int i = 0; i < length; ++i) {
    list += ",1";
    sum += "+1";
    context += " & X > 0";
    body += "!goal" + std::to_string(i) + "; ";
  }
  const Report report = report_on({{"ann.asl", "!a(1). +!a(X) : " + context + " <- " + body +
                                                   ".print([" + list + "], " + sum + ")."}});
  EXPECT_EQ(summary(report), "1 file checked: 0 errors, 100000 warnings (99900 not shown)\n");
}

TEST(Json, HasTheDocumentedFields) {
  const Report report = report_on({{"ann.asl", "!a.\n+!a <- !shpi.\n+!ship."}});
  EXPECT_EQ(nlohmann::json::parse(to_json(report)), nlohmann::json::parse(R"({
    "version": 1, "files": 1, "errors": 0, "warnings": 1,
    "diagnostics": [{
      "severity": "warning", "code": "no-plan", "file": "app/ann.asl",
      "line": 2, "column": 9, "end_line": 2, "end_column": 13,
      "message": "there is no plan for the goal shpi/0", "help": "did you mean ship/0?",
      "notes": [{"file": "app/ann.asl", "line": 3, "column": 3, "end_line": 3, "end_column": 7,
                 "message": "ship/0 is here"}]}]})"));
}

TEST(Json, ReplacesInvalidUtf8) {
  const auto json = nlohmann::json::parse(to_json(report_on({{"caf\xE9.asl", "!a."}})));
  EXPECT_EQ(json["diagnostics"][0]["file"], "app/caf\uFFFD.asl");
}

}  // namespace
}  // namespace tenet::checker
