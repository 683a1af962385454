// Capitals and small letters, beyond ASCII too.
{ include("lib/probe.asl") }
!main.

+!main <-
  !answers(S, .upper_case("az@[`{ 1", S));  // expect: ["AZ@[`{ 1"]
  !answers(S, .lower_case("AZ@[`{ 1", S));  // expect: ["az@[`{ 1"]
  !answers(S, .upper_case(f(x), S));  // expect: ["F(X)"]
  !answers(S, .upper_case("ação ÿ привет straße €", S));  // expect: ["AÇÃO Ÿ ПРИВЕТ STRASSE €"]
  !answers(S, .lower_case("AÇÃO Ÿ ПРИВЕТ ΟΔΟΣ ΣΟΣ", S));  // expect: ["ação ÿ привет οδος σος"]
  !answers(S, .upper_case("μίας ιδέας ılık", S));  // expect: ["ΜΊΑΣ ΙΔΈΑΣ ILIK"]
  !answers(S, .lower_case("", S));  // expect: [""]
  !error_of({ .lower_case("A", "A") });  // expect: ia_failed
  .stopMAS.
