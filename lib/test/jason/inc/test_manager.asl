// Runs the tests of every tester_agent.asl in a project under `tenet run`, and ends the run with
// status 0 if there were some and all passed. Testers are driven from here, so that a test which
// drops its agent's intentions does not take the later tests with it.
//
// The belief shutdown_delay(Seconds) limits the whole run; without it, the limit is ten minutes.

shutdown_hook.

is_busy :- .desire(supervise(_)) | .desire(create_tester_agents(_, _, _)).
has_passed(Tester, Position) :- achieved(Tester, Position) & not spoilt(Tester, Position).
run_limit(Seconds) :- shutdown_delay(Seconds) | Seconds = 600.

!conclude_tests.

// One agent for each file under Folder whose name matches Pattern, except those under Skipped.
+!create_tester_agents(Folder, Pattern) <- !create_tester_agents(Folder, Pattern, "").

+!create_tester_agents(Folder, Pattern, Skipped)
   <- .list_files(Folder, Pattern, Files);
      .concat(Folder, Skipped, "/", Excluded);
      for (.member(File, Files) & (Skipped == "" | not .substring(Excluded, File, 0))) {
         !create_tester(File);
      }.

+!create_tester(File)
   <- .replace(File, "^.*/|[.]asl$", "", Name);
      .create_agent(Name, File);
      +test_file(File).
-!create_tester(File) <- +failure(File, "it does not load").

+!supervise(Goals)[source(Tester)]
   <- +tester(Tester);
      for (.nth(Position, Goals, Goal)) { !supervise_test(Tester, Position, Goal) }.

+!supervise_test(Tester, Position, Goal)
   <- .abolish(latest_test(Tester, _));
      +latest_test(Tester, Position);
      +launched(Tester, Position, Goal);
      -test_ended[source(Tester)];
      .send(Tester, achieve, execute_test_plan(Goal));
      !await_test(Tester);
      +achieved(Tester, Position).
-!supervise_test(_, _, _).

// Fails if the test has been dropped, or its agent killed.
+!await_test(Tester)
   <- .wait(test_ended[source(Tester)], 500, _);
      if (not test_ended[source(Tester)]) {
         .send(Tester, askOne, is_running_a_test, Answer);
         Answer \== false | test_ended[source(Tester)];
         !await_test(Tester);
      }.

@[atomic] +test_went_wrong[source(Tester)]
   <- -test_went_wrong[source(Tester)];
      if (latest_test(Tester, Position)) { +spoilt(Tester, Position) }
      else { +failure(Tester, "before its first test") }.

// The pauses let testers announce themselves, and let the goals that tests have spawned end.
+!conclude_tests : run_limit(Seconds)
   <- .wait(500);
      .wait(not is_busy, Seconds * 1000, _);
      .wait(1500);
      for (launched(Tester, Position, Goal) & not has_passed(Tester, Position)) {
         +>failure(Tester, Goal);
      }
      if (.count(tester(_)) < .count(test_file(_))) {
         +failure("a file", "it does not include tester_agent.asl");
      }
      if (not launched(_, _, _)) { +failure("the project", "it has no tests") }
      for (failure(Who, What)) { .print("FAIL ", Who, ": ", What) }
      .count(failure(_, _), Failures);
      .print(.count(has_passed(_, _)), " passed, ", Failures, " failed");
      if (shutdown_hook) { .stopMAS(0, math.min(Failures, 1)) }.
