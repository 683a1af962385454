// Makes an agent's @[test] plans run under `tenet run`: one at a time as test_manager asks for
// them, or straight away if there is no such agent. `tenet test` sets these plans aside.

{ include("$jasonJar/test/jason/inc/test_assert.asl") }
{ include("$jasonJar/test/jason/inc/test_mocks.asl") }
{ include("$jasonJar/test/jason/inc/test_performance.asl") }

auto_create_fail_plan.

has_test_manager :- .all_names(Agents) & .member(test_manager, Agents).
is_running_a_test :- .desire(execute_test_plan(_)).

!execute_test_plans.

@[atomic] +!execute_test_plans
   <- .relevant_plans({ +!_ }, Plans);
      .findall(Goal, .member({ @Label +!Goal : _ <- _ }, Plans) & _[test] = Label, Goals);
      if (has_test_manager) {
         !create_default_fail_plan;
         .send(test_manager, achieve, supervise(Goals));
      } else {
         !!execute_each_test_plan(Goals);
      }.

+!execute_each_test_plan(Goals) <- for (.member(Goal, Goals)) { !Goal }.

+!execute_test_plan(Goal) <- !Goal; .send(test_manager, tell, test_ended).

// Added last, so that the agent's own failure plans come first.
+!create_default_fail_plan : auto_create_fail_plan
   <- .add_plan({
         -!Goal[error(Kind), error_msg(Text), code_src(File), code_line(Line)]
            <- .print(File, ":", Line, ": error(", Kind, ") ", Text);
               .send(test_manager, tell, test_went_wrong)
      }).
+!create_default_fail_plan.

+test(_, failed, _, _) : has_test_manager <- .send(test_manager, tell, test_went_wrong).
