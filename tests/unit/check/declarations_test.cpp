#include "support.hpp"

namespace tenet::checker {
namespace {

const std::string service = R"(
belief latency(Service: atom, Ms: number)  key Service stale_after 30s  refresh measure(Service).
belief replicas(Service: atom, Count: int) key Service stale_after 1min refresh count(Service).
belief settling(Service: atom) forget_after 2min.

action measure(Service: atom) yields latency(Service, _).
action count(Service: atom)   yields replicas(Service, _).
action scale(Service: atom, Count: int)
    requires Count >= 1 & Count <= 20
    ensures  replicas(Service, Count) & settling(Service)
    timeout 10s idempotent.

desire fast(S)  when service(S) maintain latency(S, Ms) & Ms < 200 priority 10 conflicts cheap(S).
desire cheap(S) when service(S) maintain replicas(S, N) & N <= 3   priority 5.

service(api).

+!fast(S)  : replicas(S, N) & not settling(S) <- scale(S, N + 1).
+!cheap(S) : replicas(S, N) & not settling(S) & latency(S, Ms) & Ms < 120 <- scale(S, N - 1).
)";

const std::string connected = service + R"(action ping(S: atom) via http(get, ops, "/up/{S}").)";

TEST(Declarations, ASoundProgramHasNoFindings) {
  Contents folder{{"ann.asl", connected}, {"tenet.toml", "endpoints.ops.url = '${OPS_URL}'"}};
  EXPECT_THAT(findings(folder), IsEmpty());
  folder["app.mas2j"] = "MAS app { agents: ann; }";
  EXPECT_THAT(findings(folder), IsEmpty());
}

TEST(Declarations, ServicesNeedAConfiguration) {
  EXPECT_THAT(alone(connected), ElementsAre(testing::StartsWith("unknown-service")));
  EXPECT_EQ(report_on({{"ann.asl", connected}}).errors, 0);
}

TEST(Declarations, ReconsiderUsesItsGoalAndItsRule) {
  EXPECT_THAT(in_project("reconsider mine by !think. mine(_, _, _) :- true. +!think."), IsEmpty());
  EXPECT_THAT(in_project("reconsider bold by !think."), ElementsAre("no-plan <think>"));
}

TEST(Declarations, SupplyBeliefs) {
  const std::string reader = " +!a : ready(_) <- true. +ready(_). -ready(_).";
  EXPECT_THAT(in_project(reader), ElementsAre("no-belief <ready(_)>"));
  for (const char* source : {"belief ready(X: atom).", "p(1). derive ready(X) when p(X).",
                             "action start(X) ensures ready(X).", "action look yields ready(_)."})
    EXPECT_THAT(in_project(source + reader), IsEmpty()) << source;
  EXPECT_THAT(in_project("action stop(X) ensures not ready(X)." + reader),
              ElementsAre("no-belief <ready(X)>"));
}

TEST(Declarations, ApprovalSuppliesItsBelief) {
  const std::string plan = " +approval(Id, _) <- .approve(Id).";
  EXPECT_THAT(in_project("action pay approval." + plan), IsEmpty());
  EXPECT_THAT(in_project("action pay." + plan), ElementsAre("no-belief <approval(Id, _)>"));
}

TEST(Declarations, ADeclaredActionImpliesNoEnvironment) {
  EXPECT_THAT(in_project("+!a : sunny <- walk."), IsEmpty());
  EXPECT_THAT(in_project("+!a : sunny <- walk. action walk."), ElementsAre("no-belief <sunny>"));
}

TEST(Declarations, EveryConditionIsAQuery) {
  for (const char* source :
       {"derive slow(S) when latnecy(S, 1).", "derive slow(S) when latnecy(S, 1) for 5s.",
        "desire g(S) when latnecy(S, 1). +!g(_).", "desire g(S) achieve latnecy(S, 1). +!g(_).",
        "desire g(S) maintain not latnecy(S, 1). +!g(_).",
        "desire g(S) unless latnecy(S, 1). +!g(_).",
        "desire g(S) priority .count(latnecy(S, 1)). +!g(_).",
        "action go(S) requires latnecy(S, 1).", "@l[while(latnecy(S, 1))] +!g(S).",
        "+!g(S) : .stale(latnecy(S, 1)).", "+!g(S) : .age(latnecy(S, 1), _).",
        "+!g <- for (latnecy(S, 1)) parallel { .print(S) }.",
        "+!g(S) <- undo { ?latnecy(S, 1) }."}) {
    const auto expected = ElementsAre("no-belief <latnecy(S, 1)> did you mean latency/2?");
    EXPECT_THAT(alone(service + source), expected) << source;
    EXPECT_THAT(in_project(service + source), expected) << source;
  }
}

TEST(Declarations, ABeliefIsReadWithItsDeclaredArity) {
  EXPECT_THAT(alone(service + "+latency(S) <- .print(S)."),
              ElementsAre("no-belief <latency(S)> did you mean latency/2?"));
  EXPECT_THAT(alone(service + "+~latency(S, _) <- .print(S)."), IsEmpty());
}

TEST(Declarations, AnEffectMayBeMisspelt) {
  EXPECT_THAT(alone(service + "action rest(S) ensures setling(S)."),
              ElementsAre("undeclared <setling(S)> did you mean settling/1?"));
  EXPECT_THAT(alone(service + "action ping(S) yields latency(S)."),
              ElementsAre("undeclared <latency(S)> did you mean latency/2?"));
  EXPECT_THAT(alone(service + "action rest(S) ensures rested(S)."), IsEmpty());
  EXPECT_THAT(alone(service + "action ping(S) yields latency(S). +latency(_)."), IsEmpty());
}

TEST(Declarations, ADesireNeedsAPlan) {
  EXPECT_THAT(in_project("desire ship(X)."), ElementsAre("no-plan <ship(X)>"));
  EXPECT_THAT(in_project("desire ship(X). !ship(1). +!shpi(_)."),
              ElementsAre("no-plan <ship(X)> did you mean shpi/1?"));
  EXPECT_EQ(report_on({{"ann.asl", "desire ship. !ship."}}).problems.at(0).message,
            "there is no plan for the desire ship/0");
}

TEST(Declarations, ADesiresPlansDoNotShadowEachOther) {
  const std::string plans = "+!enter <- door. +!enter <- window.";
  EXPECT_THAT(alone(plans), ElementsAre("unreachable-plan <+!enter>"));
  EXPECT_THAT(alone("desire enter. " + plans), IsEmpty());
}

TEST(Declarations, AFileThatAdoptsADesireIsNoLibrary) {
  EXPECT_THAT(alone("desire ship. +!ship <- !pack."), IsEmpty());
  EXPECT_THAT(alone("desire ship when ready. +!ship <- !pack."), ElementsAre("no-plan <pack>"));
}

TEST(Declarations, GoalsInUndoAndParallelStepsNeedPlans) {
  EXPECT_THAT(in_project("+!a <- undo { !back }."), ElementsAre("no-plan <back>"));
  EXPECT_THAT(in_project("+!a <- for (.member(X, [1])) parallel(limit(2)) { !ship(X) }."),
              ElementsAre("no-plan <ship(X)>"));
}

TEST(Declarations, ARefreshNamesADeclaredActionOrAGoalWithAPlan) {
  EXPECT_THAT(alone("belief p(X) refresh probe(X)."), ElementsAre("undeclared <probe(X)>"));
  EXPECT_THAT(alone("belief p(X) refresh prboe(X). action probe(X) yields p(X)."),
              ElementsAre("undeclared <prboe(X)> did you mean probe/1?"));
  EXPECT_THAT(in_project("belief p(X) refresh !probe(X)."), ElementsAre("no-plan <probe(X)>"));
  EXPECT_THAT(in_project("belief p(X) refresh !probe(X). +!probe(X) <- +p(X)."), IsEmpty());
  EXPECT_EQ(report_on({{"ann.asl", "belief p refresh probe. +!probe."}}).problems.at(0).help,
            "to post the goal, write 'refresh !probe'");
}

TEST(Declarations, AStepMayMisspellADeclaredAction) {
  EXPECT_THAT(alone(service + "+!a <- scael(api, 1)."),
              ElementsAre("undeclared <scael(api, 1)> did you mean scale/2?"));
  EXPECT_THAT(alone(service + "+!a <- scale(api)."),
              ElementsAre("undeclared <scale(api)> did you mean scale/2?"));
  EXPECT_THAT(alone(service + "+!a <- restart(api)."), IsEmpty());
}

TEST(Declarations, AScriptStandsInForAnActionAndIsNoPlanForAGoal) {
  EXPECT_THAT(in_project(service + "+!script::measure(S) <- .yield(latency(S, 9))."), IsEmpty());
  EXPECT_THAT(in_project("+!a <- walk. +!script::walk. +!walk."), IsEmpty());
  EXPECT_THAT(in_project(service + "+!script::mesaure(_)."),
              ElementsAre(testing::EndsWith("did you mean measure/1?")));
  EXPECT_THAT(in_project("action walk. !walk. +!script::walk."), ElementsAre("no-plan <!walk>"));
}

TEST(Declarations, VariablesNeedValues) {
  EXPECT_THAT(alone("derive slow(S, T) when p(S)."), ElementsAre("unbound-variable <T>"));
  EXPECT_THAT(alone("desire g(S) when not p(S). +!g(_)."), ElementsAre("unbound-variable <S>"));
  EXPECT_THAT(alone("derive slow(S) when p(S, Time) & Tiem > 1."),
              ElementsAre("unbound-variable <Tiem> did you mean Time?"));
  EXPECT_THAT(alone("action go(Count) requires Cuont > 1."),
              ElementsAre("unbound-variable <Cuont> did you mean Count?"));
  EXPECT_THAT(alone("desire g(S) when p(S, Max) achieve q(S, N) & N < Max. +!g(_)."),
              ElementsAre("unbound-variable <Max>"));
  EXPECT_THAT(alone("desire g(S) when p(S, N) priority N * 2 achieve q(S, M) & M < S. +!g(_)."),
              IsEmpty());
  EXPECT_THAT(
      alone("@l[while(N > 0)] +!g : p(N). +!h <- for (p(N)) parallel { .print(N) }; .print(N)."),
      ElementsAre("unbound-variable <N>"));
}

TEST(Declarations, TheCompilersErrorsAreShown) {
  const Report report = report_on({{"ann.asl", service + "+!a <- scale(api, many)."}});
  EXPECT_EQ(report.errors, 1);
  EXPECT_EQ(report.problems.at(0).code, "wrong-type");
  EXPECT_THAT(alone("belief p(X: nubmer)."),
              ElementsAre("unknown-type <nubmer> did you mean 'number'?"));
  EXPECT_THAT(alone(service + "desire g conflicts fsat(_). +!g."),
              ElementsAre("unknown-desire <fsat(_)> did you mean 'fast'?"));
}

}  // namespace
}  // namespace tenet::checker
