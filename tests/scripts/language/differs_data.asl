// Lists, text and collections, where Tenet differs from Jason on purpose.
{ include("lib/probe.asl") }
!main.

+!main <-
  Odd =.. ["f(x)", [], []]; !error_of({ Odd == f(x) });  // expect: constraint_failed
  .term2string(Odd, Text); .term2string(Back, Text); !error_of({ Back == Odd });
  // expect: no_error
  !shuffled(First); !shuffled(Second); !error_of({ First == Second });  // expect: no_error
  !error_of({ .range(2, 1, 5, 2) });  // expect: ia_failed
  .nth(1, "año", Letter); .print(Letter);  // expect: ñ
  .printf("%d", 1);  // expect: 1
  .set.create(Set); .set.add(Set, 1);
  .send(self, achieve, grow(Set)); .wait(10); .print(Set);  // expect: {1}
  +kept(Set); .clone(twin); .send(twin, achieve, grow_kept); .wait(10); .print(Set).  // expect: {1}

+!shuffled(List) <- .set_random_seed(7); .shuffle([1, 2, 3, 4, 5, 6, 7, 8, 9], List).
+!grow(Set) <- .set.add(Set, 2).
+!grow_kept : kept(Set) <- .set.add(Set, 3).
