// A seeded agent draws what java.util.Random does.
{ include("lib/probe.asl") }
!main.

+!main <-
  .set_random_seed(20); .random(First); .print(First);  // expect: 0.7320427537419555
  .print(math.random(10), " ", math.random);  // expect: 2.0600366582289698 0.7938483742301582
  !answers(X, .random(X, 2));  // expect: [0.1630765589278791,0.15501780258230335]
  !answers(X, .random([a, b, c], X, 8));  // expect: [c,c,c,a,c,c,a,b]
  !answers(X, .random([a, b, c, d], X));  // expect: [d]
  !answers(X, .random(X, -1));  // expect: []
  .set_random_seed(-1e18); .random(Other); .print(Other);  // expect: 0.6059512817092083
  if (.random(Big, 0) & Big > 0.99) { .print(Big) };  // expect: 0.9985135697287699
  !error_of({ .random([], _) });  // expect: ia_failed
  !error_of({ .random(1) });  // expect: wrong_arguments
  !error_of({ .random(_, a) });  // expect: wrong_arguments

  // Where Jason differs, or throws.
  !answers(yes, .set_random_seed(1) & .shuffle([a, b, c, d, e], L) & .set_random_seed(1) & .shuffle([a, b, c, d, e], L));
  // expect: [yes]
  .stopMAS.
