#include "lab/mdp/model_reader.hpp"

#include <gmock/gmock.h>

#include "tenet/world.hpp"

namespace tenet::lab::mdp {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string error_in(const std::string& text) {
  try {
    read_model("m.json", text);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

std::string with_state(const std::string& fields) {
  return R"({"states": {"home": {)" + fields + "}}}";
}

constexpr std::string_view every_field = R"({"start": "levels", "states": {
    "b": {"reward": {"levels": [1, 2, 3], "drift": 0.5, "start": 2}},
    "levels": {"appears": 0.25, "present": false, "actions": {
        "z": "b",
        "y": {"to": {"levels": 0.75, "b": 0.25}, "reward": -2},
        "x": {"to": {"levels": ["b", {"b": 0.5, "levels": 0.5}], "drift": 0.1}}}}}})";

TEST(ModelReader, ReadsEveryFieldAndKeepsTheOrder) {
  const Model model =
      read_model("some/folder/town.json", "\xEF\xBB\xBF\r\n" + std::string(every_field));
  EXPECT_EQ(model.name, "town");
  EXPECT_EQ(model.start, 1);
  EXPECT_THAT(model.first_scenario(), ElementsAre(2, 0, 0));
  EXPECT_THAT(model.features[1].leaving, ElementsAre(0.25, 0));
  EXPECT_EQ(model.states[1].actions[0].name, "z");

  const Mdp mdp = model.in({2, 1, 1});
  EXPECT_EQ(mdp.mean_reward(0, 0), 0);
  EXPECT_EQ(mdp.mean_reward(1, 0), 3);
  EXPECT_EQ(mdp.mean_reward(1, 1), -2 + 0.25 * 3);
  EXPECT_EQ(mdp.mean_reward(1, 2), 0.5 * 3);
}

TEST(ModelReader, PointsAtAMistake) {
  EXPECT_EQ(error_in("{\"states\": {\r\n  \"home\": {\"actions\": {\"go\": \"hom\"}}}}"),
            "m.json:2:24: error: there is no state \"hom\"\n"
            "      \"home\": {\"actions\": {\"go\": \"hom\"}}}}\n"
            "                           ^~~~\n"
            "  help: did you mean \"home\"?\n");
  EXPECT_THAT(error_in("{\n  \"states\": {,}}"), HasSubstr("m.json:2:14: error: this is not JSON"));
}

TEST(ModelReader, NamesTheCause) {
  const std::pair<std::string, std::string_view> cases[] = {
      {"", "this is not JSON"},
      {"[]", "an MDP should be an object"},
      {"{}", R"("states" is missing)"},
      {R"({"states": {}})", "at least one state"},
      {R"({"states": []})", "with their names as keys"},
      {R"({"states": {"a": {}, "a": {}}})", R"("a" is given twice)"},
      {R"({"states": {"a": {}}, "start": 0})", "the name of a state"},
      {with_state(R"("rewards": 1)"), R"(did you mean "reward"?)"},
      {with_state(R"("reward": "1")"), "a reward should be a number"},
      {with_state(R"("reward": 1e999)"), "overflow"},
      {with_state(R"("vanishes": 1.5)"), "a probability should be a number from 0 to 1"},
      {with_state(R"("present": 1)"), "true or false"},
      {with_state(R"("reward": {"levels": [1], "drift": 0})"), "2 to 100 values"},
      {with_state(R"("reward": {"levels": [1, 2]})"), R"("drift" is missing)"},
      {with_state(R"("reward": {"levels": [1, 2], "drift": 0, "start": 2})"), "from 0 to 1"},
      {with_state(R"("actions": {"go": {"to": {"home": 0.9}}})"), "add up to 0.9, not 1"},
      {with_state(R"("actions": {"go": {"to": 3}})"), "expected the name of a state"},
      {std::string(100'000, '['), "16 brackets"},
      {std::string(17 << 20, ' '), "over 16 MB"},
  };
  for (const auto& [text, cause] : cases) EXPECT_THAT(error_in(text), HasSubstr(cause));
}

TEST(ModelReader, ADamagedFileIsRefusedOrGivesASoundMdp) {
  Dice dice(1);
  int accepted = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string text(every_field);
    text.replace(dice.below(text.size()), dice.below(4),
                 text.substr(dice.below(text.size()), dice.below(4)));
    if (const std::string error = error_in(text); !error.empty()) {
      EXPECT_THAT(error, testing::StartsWith("m.json:"));
      continue;
    }
    ++accepted;
    const Model model = read_model("m.json", text);
    for (const Mdp& mdp : {model.in(model.first_scenario()), model.averaged_over(10)}) {
      const std::vector<double> ones(mdp.size(), 1);
      for (StateId state = 0; state < mdp.size(); ++state)
        for (std::uint32_t action = 0; action < mdp.actions_in(state); ++action)
          EXPECT_NEAR(mdp.worth(state, action, ones.data(), 1) - mdp.mean_reward(state, action), 1,
                      1e-6)
              << text;
    }
  }
  EXPECT_GT(accepted, 50);
}

}  // namespace
}  // namespace tenet::lab::mdp
