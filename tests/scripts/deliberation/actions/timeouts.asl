// A minute by default. What is not idempotent may have happened; `llm` and GET are idempotent.
{ include("../lib/at.asl") }
action plain.
action safe timeout 2s idempotent.
action get via http(get, ops, "/x") timeout 2s.
action post via http(post, ops, "/x") timeout 2s.
action ask via llm(small, "hello") timeout 2s.
+!script::plain <- .wait(1h).
+!script::safe <- .wait(1h).
+!script::get <- .wait(1h).
+!script::post <- .wait(1h).
+!script::ask <- .wait(1h).
!main.
+!main <- !try(plain);  // expect: outcome_unknown at 60
          !try(safe);   // expect: timeout at 62
          !try(get);    // expect: timeout at 64
          !try(post);   // expect: outcome_unknown at 66
          !try(ask).    // expect: timeout at 68
+!try(A) <- A.
-!try(_)[error(E)] <- !at(E).
