belief level(Tank: atom, Litres: int) key Tank stale_after 1min refresh gauge(Tank).
belief token(Holder: atom) key none shared.
belief lease forget_after 10s shared.
belief kept(Set) stale_after 1s.
action gauge(Tank: atom) yields level(Tank, _).
action fill(Tank: atom, out Receipt: string) requires level(Tank, L) ensures level(Tank, L + 50) & paid(Receipt).
derive full(T) when level(T, L) & L >= 100.
derive settled(T) when full(T) for 30s.
norm no_spill(T) when full(T) forbids fill(T, _).
desire busy when level(_, _).
level(a, 10). level(b, 100). token(nobody).

+!busy <- .wait(1d).
+full(T) <- +noticed(T).
+!top_up(T) <- fill(T, _); !top_up(T).

!main.
+!main
   <- .wait(20s);
      // Derived facts, reactions and prohibitions follow what is imagined.
      .imagine(top_up(a), Outcome, _, Actions);
      .print(Outcome, " after ", .length(Actions));  // expect: failed(forbidden) after 2
      !check({ fill(a, _); fill(a, _); .wait(noticed(a)); not paid(_) });  // expect: achieved
      !check({ fill(b, _) });  // expect: failed(forbidden)
      !check({ +level(b, 0); .wait(1); not full(b); fill(b, _) });  // expect: achieved
      // So do timers that were already running.
      !check({ .wait(9s); not settled(b); .wait(2s); ?settled(b) });  // expect: achieved
      !check({ .wait(41s); .stale(level(a, 10)); ?level(a, 10) });  // expect: achieved
      // Its other desires and intentions stay behind.
      !check({ +level(c, 1); .wait(1); not .status(busy, _); not .intend(main) });  // expect: achieved
      +lease;
      !check({ .swap(token(nobody), token(me)); .wait(11s); not lease });  // expect: achieved
      .set.create(Set);
      +kept(Set);
      .wait(2s);
      !check({ .stale(kept(S)); .set.add(S, 1) });  // expect: achieved
      .imagine({ .set.add(Set, 2) }, achieved);
      .findall(F, .member(F, [level(a, _), token(_), lease, full(_), noticed(_)]) & F, Facts);
      .print(Facts, " ", .length(Set)).
      // expect: [level(a,10),token(nobody),lease,full(b),noticed(b)] 0
+!check(Steps) <- .imagine(Steps, Outcome); .print(Outcome).
// flags: --until 1min
