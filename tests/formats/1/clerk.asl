belief price(Item: atom, Cents: int) key Item shared.

parcel(1). parcel(2). parcel(3).
route(P, Day) :- parcel(P) & .member(Day, [mon, tue]).
price(tea, 250).

!loop. !fork. !stack(100). !hoard. !learn. !ask. !watch. !guarded. !branches.

+!loop <- for (route(P, Day)) { .print(route, P, Day); .wait(1h) }.

+!fork <- { .wait(1h); .print(left) } |&| { .wait(2h); .print(right) }; .print(joined).

+!stack(0) <- .wait(2h).
+!stack(N) <- !stack(N - 1); if (N == 100) { .print(unwound) }.

+!hoard
   <- .findall(item(I, "é\n"), .range(I, 1, 200), Items);
      .map.create(Map); .map.put(Map, items, Items); +kept(Map);
      .set_random_seed(7);
      .wait(3h);
      .map.put(Map, more, 1); ?kept(Same); .print(.length(Same), " ", .length(Items), " ", math.floor(math.random(1000))).

+!learn
   <- .add_plan({ @learnt +!greet(Who) <- .wait(2h); .print(hello, Who) });
      .remove_plan(forgotten);
      +{ even(N) :- N mod 2 == 0 };
      .at("now +4 h", { +!check });
      .create_agent(runner, "runner.asl");
      !greet(world).
@forgotten +!check <- .print(wrong).
+!check : even(4) <- .df_search(running, Who); .print(checked, Who).

+!ask <- .wait(1min); .send(runner, askOne, time(_), time(T)); .print(answer, T).

+!watch <- .wait(price(tea, Cents) & Cents < 200); .print(cheap, Cents); .wait({ +never }, 1h, _); .print(gave_up).

@guard[while(not alarm)]
+!guarded <- undo { .print(undone) }; .wait(9h).
-!guarded[error(E)] <- .print(E).

+!branches <- for (parcel(P)) parallel(limit(2)) { .wait(P * 1h); .print(branch, P) }; +alarm.
