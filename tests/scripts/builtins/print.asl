// Printing, logging and interpolation.
{ include("lib/probe.asl") }
!main.

+!main <-
  .print("a", 1, f("b"), [2.5]);  // expect: a1f("b")[2.5]
  .println(Free, " ", f(Free));  // expect: Free<no-value> f(Free)
  .log(warning, "low: ", 3);  // expect: low: 3
  .log(fine, "hidden"); .log(info, "shown");  // expect: shown
  Count = 3; Item = "bolt"; .puts("#{Count} #{Item}s, #{Free} #{Missing} #{a b} #{");
  // expect: 3 bolts, Free Missing #{a b} #{
  .puts("#{Count} left", Text); .print([Text]);  // expect: ["3 left"]
  !bindings(7);  // expect: N=7
  // expect: done
  !error_of({ .puts(a) });  // expect: wrong_arguments

  // Where Jason differs, or throws.
  .verbose(2); .log(fine, "detail"); .verbose(1);  // expect: detail
  .stopMAS.

+!bindings(N) <- .print_unifier.
