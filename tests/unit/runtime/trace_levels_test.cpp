// What a listener at the declared level is told.
#include "runtime/runtime.hpp"
#include "support.hpp"

namespace tenet::test {
namespace {

class DeclaredLevel : public ::testing::Test, public Observed {
 protected:
  DeclaredLevel() {
    runtime_of(world).listen(TraceLevel::Declared, [this](const Transition& entry) {
      entries.push_back(entry);
      changes.push_back(std::string(entry.kind) + " " + entry.subject + " " +
                        std::string(entry.to));
    });
  }

  std::vector<Transition> entries;
  Lines changes;
};

TEST_F(DeclaredLevel, APlainAgentMakesNoEntries) {
  world.add_agent("ann", R"(
    b(1). !g.
    +!g <- -+b(2); .send(ann, tell, c); act; for (b(X)) parallel { .print(X) }.
    +!script::act.)");
  world.run();
  EXPECT_THAT(lines, ElementsAre("2"));
  EXPECT_THAT(changes, IsEmpty());
}

TEST_F(DeclaredLevel, HasWhatIsDeclaredAndThePlansOfDesires) {
  world.add_agent("ann", R"(
    belief temp(D: number) key none.
    desire cool when temp(D) & D > 28.
    action vent via model.
    +!cool : raining <- true.
    +!cool <- +venting; !help; vent.
    +!help <- .send(ann, tell, hello).)");
  world.run();
  world.add_belief("ann", "temp(30)");
  world.run();
  ASSERT_THAT(
      changes,
      ElementsAre("agent ann started", "belief temp(30) added", "desire cool option",
                  "desire cool intended", "intention +!cool started", "action vent requested",
                  "action vent succeeded", "intention +!cool finished", "desire cool achieved"));
  EXPECT_THAT(entries[4].details.back().second, HasSubstr("raining does not hold"));
  for (std::size_t i = 2; i < 7; ++i)
    EXPECT_THAT(entries[i].causes, ElementsAre(entries[i - 1].seq));
}

TEST_F(DeclaredLevel, TheHostsHandlerStillGetsEverything) {
  Lines all;
  world.on_trace([&](const Transition& entry) { all.push_back(entry.subject); });
  world.add_agent("ann", "belief temp(D: number). temp(1). plain.");
  EXPECT_EQ(world.run(), Ending::Idle);
  EXPECT_THAT(all, ::testing::UnorderedElementsAre("ann", "temp(1)", "plain"));
  EXPECT_THAT(changes, ElementsAre("agent ann started", "belief temp(1) added"));
}

}  // namespace
}  // namespace tenet::test
