// Keeps records: many beliefs, changes that run plans, failures, and several intentions at once.
balance(0).

+!work[source(Boss)]
   <- for (.range(I, 1, 20000)) { +parcel(I, I * 13 mod 500, I mod 7); }
      for (.range(I, 1, 12000)) { !process(I); }
      for (.range(I, 1, 300)) { !!errand(I, 20); }
      .wait(.count(ran(_), 300));
      +left(3000);
      while (left(N) & N > 0) { -+left(N - 1); !attempt(N); }
      for (.range(I, 1, 300)) { .add_plan({+!form(I, V) <- V = I * 2}); }
      for (.range(I, 1, 9000)) { !form(I mod 300 + 1, _); }
      .send(Boss, tell, done(clerk)).

+!process(I) : parcel(I, Street, Kind) & not blocked(Street) & Kind > 1
   <- -parcel(I, _, _); +delivered(I, Street)[by(post), day(Kind)]; -+current(I).
+!process(I) : parcel(I, Street, _) & .count(parcel(_, Street, 0), Waiting) & Waiting > 3
   <- +blocked(Street); +note(I, "held").
+!process(I) : parcel(I, Street, _) <- -blocked(Street); -+current(I).

@post[atomic] +delivered(I, _)[day(Day)] <- !credit(Day); if (delivered(I - 50, S)[by(Who)]) { -delivered(I - 50, S)[by(Who)]; }.
-blocked(_) <- !credit(-1).
+!credit(Amount) : balance(Old) <- -+balance(Old + Amount).

+!errand(I, 0) <- +ran(I).
+!errand(I, Left) <- !credit(1); if (Left == 10) { .wait(ran(I - 1) | I == 1); }; if (Left == 5) { .wait(1); }; !errand(I, Left - 1).

+!attempt(N) <- ?balance(_); !risky(N mod 3).
+!risky(0).
+!risky(1) <- .fail.
-!attempt(_)[error(_)] <- !credit(-1).
