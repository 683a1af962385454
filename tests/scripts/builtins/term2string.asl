// Terms to text and back.
{ include("lib/probe.asl") }
!main.

+!main <-
  !answers(S, .term2string(~p(1, [a], 2.5)[k], S));  // expect: ["~p(1,[a],2.5)[k]"]
  .term2string(f("x"), Text); .print(Text);  // expect: f("x")
  .term2string(f(Free), Named); .print(Named);  // expect: f(Free)
  !answers(T, .term2string(T, "p(1, [a])[k]"));  // expect: [p(1,[a])[k]]
  !answers(T, .term2string(T, "1 + 2"));  // expect: [3]
  .term2string(Pair, "f(X, X)"); Pair = f(1, Same); .print(Same);  // expect: 1
  !answers(T, .term2string(T, "two words") & .atom(T));  // expect: [two words]
  !answers(S, .term2string(T, "my-agent") & .atom(T) & .term2string(T, S));  // expect: ["my-agent"]
  !answers(yes, .term2string(f(1), "f(1)") & not .term2string(f(1), "f( 1 )"));  // expect: [yes]
  !error_of({ .term2string(a, b) });  // expect: internal_action

  // Where Jason differs, or throws.
  !answers(yes, .term2string("say \"hi\"\n", S) & .term2string(T, S) & T == "say \"hi\"\n");
  // expect: [yes]
  !answers(yes, A =.. ["f(x)", [], []] & .term2string(A, S) & .term2string(T, S) & T == A);
  // expect: [yes]
  .stopMAS.
