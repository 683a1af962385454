desire stuck.
desire short achieve never.
desire broken.
desire hopeless unless true.
desire late deadline 1s.
!main.
+!main <- !try(stuck);      // expect: stuck: no_plan
          !try(short);      // expect: short: no_plan
          !try(broken);     // expect: broken: second
          !try(hopeless);   // expect: hopeless: impossible
          !try(late).       // expect: late: deadline
+!try(Goal) <- !Goal.
-!try(Goal)[error(second)] <- .print(Goal, ": second").
-!try(Goal)[error(E)] <- .print(Goal, ": ", E).
+!stuck : false.
+!short.
+!broken <- .fail(error(first)).
+!broken <- .fail(error(second)).
+!hopeless.
+!late <- .wait(2s).
