// One case: `time-all` fills in the words in double braces. The step is repeated in ever larger
// batches until three have taken long enough, and the fastest of those counts. That warms a JVM up.
+!time(N)
   <- {{setup}};
      +batch(4);
      while (batch(K) & .count(sample(_, _)) < 3) {
          .send(timer, askOne, now(_), now(Start));
          for (.range(I, 1, K)) { {{step}}; }
          .send(timer, askOne, now(_), now(End));
          if (End - Start >= {{nanoseconds}}) { +sample(K, (End - Start) / K); }
          -+batch(K * 2);
      }
      .findall(Each, sample(_, Each), Samples);
      .send(timer, tell, result(math.min(Samples))).
-!time(_) <- .send(timer, tell, result(failed)).

// Arguments and surroundings of size N.
+!numbers(N, L) <- .findall(X, .range(J, 1, N) & X = (J * 7919) mod 10007, L).
+!words(N, L) <- .findall(W, .range(J, 1, N) & .concat("w", (J * 7919) mod 10007, S) & .term2string(W, S), L).
+!pairs(N, L) <- .findall(pair(X, item(J)), .range(J, 1, N) & X = (J * 7919) mod 101, L).
+!text(N, T) <- .findall(0, .range(J, 1, N div 2), L); .concat("", L, "end", T).
+!facts(N) <- for (.range(J, 1, N)) { +fact(J, J mod 7); }.
+!plans(N)
   <- for (.range(J, 1, N)) {
          .concat("@job", J, " +!job(", J, ") : ready <- .print(", J, ").", Plan);
          .add_plan(Plan);
      }.
+!sleepers(N) <- for (.range(J, 1, N)) { !!sleep(J); }; .wait(20).
+!crowd(N) <- for (.range(J, 1, N)) { .concat("extra", J, Name); .create_agent(Name, "extra.asl"); }.

+!sleep(_) <- .wait({+never}).
+!quit(succeed) <- .succeed_goal(quit(succeed)).
+!quit(fail) <- .fail_goal(quit(fail)).
+!quit(done) <- .done.
+!quit(error) <- .fail.
-!quit(_).
