// Regular expressions in Java's spelling.
{ include("lib/probe.asl") }
!main.

+!main <-
  !answers(S, .replace("banana", "an", "AN", S));  // expect: ["bANANa"]
  !answers(S, .replace("banana", "an", "<$0>", S));  // expect: ["b<an><an>a"]
  !answers(S, .replace(f(1), "1", "2", S));  // expect: ["f(2)"]
  !answers(S, .replace("3-4", "([0-9])-([0-9])", "$2-$1$10", S));  // expect: ["4-330"]
  !answers(S, .replace("3-4", "(?<low>.)-(x)?", "${low}$2", S));  // expect: ["34"]
  !answers(S, .replace("abc", "b*", "-", S));  // expect: ["-a--c-"]
  !answers(S, .replace("né", "", "-", S));  // expect: ["-n-é-"]
  !answers(S, .replace("é€", ".", "x", S));  // expect: ["xx"]
  !answers(S, .replace("a.b", "[.]", "\\", S));  // expect: ["a\b"]
  !answers(S, .replace("abcd", "[a-d&&[^bc]]", "_", S));  // expect: ["_bc_"]
  !answers(S, .replace("abcd", "[^a[cd]]", "_", S));  // expect: ["a_cd"]
  !answers(S, .replace("a:^]", "[]:^]", "_", S));  // expect: ["a___"]
  !answers(S, .replace("aAb", "(?iu)a", "_", S));  // expect: ["__b"]
  !answers(S, .replace("aab", "(?<=a)(a|b)", "_", S));  // expect: ["a__"]

  // Where Jason differs, or throws.
  !error_of({ .replace("a", "(", "", _) });  // expect: wrong_arguments
  !error_of({ .replace("a", "[a", "", _) });  // expect: wrong_arguments
  !error_of({ .replace("a", "(?U)a", "", _) });  // expect: wrong_arguments
  !error_of({ .replace("a", "a", "$1", _) });  // expect: wrong_arguments
  !error_of({ .replace("a", a, "", _) });  // expect: wrong_arguments
  !error_of({ .replace("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!", "(a+)+$", "", _) });
  // expect: internal_action
  .stopMAS.
