// What `tenet test` adds to an agent that has tests.

{ include("$jasonJar/test/jason/inc/test_assert.asl") }
{ include("$jasonJar/test/jason/inc/test_mocks.asl") }
{ include("$jasonJar/test/jason/inc/test_performance.asl") }

// A belief event, so that no failure plan or `.desire` takes it for one of the agent's goals.
+tenet_test(Space::Goal) <- !Space::Goal; .tenet.notify(test_achieved).

// The initial goal of tester_agent.asl.
+!execute_test_plans.
