// Each plan works in one kind of weather, whatever the parcel. The one that works everywhere is dear.
belief weather(Sky: atom) key none.
action ride(Price: number) cost Price via model.
desire ship(Parcel) utility 10 choose_by experience given weather(Sky).

@ride[by(Vehicle)] +!ship(P) : suits(Vehicle, _) <- +used(P, Vehicle); ride(1); ?weather(Sky); ?suits(Vehicle, Sky).
+!ship(P) <- +used(P, taxi); ride(5).

suits(bike, sun). suits(boat, rain).

!main.
+!main
   <- !days(40);
      !mostly_right;  // expect: mostly right
      .findall([Where, S / T], .learned(ship(_), ride(bike), Where, S, T, 1), Lessons);
      .print(Lessons);  // expect: [["Sky = sun",1],["Sky = rain",0]]
      // Imagining goes by what has been learned, and adds nothing to it.
      .findall(T, .learned(_, _, _, _, T, _), Before);
      .imagine({ +weather(rain); !ship(x) }, achieved, 1, _);
      .findall(T, .learned(_, _, _, _, T, _), Before);
      .abolish(suits(_, _)); +suits(boat, sun); +suits(bike, rain);
      !days(30);
      !mostly_right.  // expect: mostly right
+!mostly_right <- .abolish(used(_, _)); !days(20); .count(used(_, _)) <= 42; .print("mostly right").
+!days(N) <- for (.range(_, 1, N) & .member(Sky, [sun, rain])) { +weather(Sky); !ship(math.random) }.
