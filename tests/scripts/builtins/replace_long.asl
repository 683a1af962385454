// A long text, which is searched by other means, gives what a short one gives.
!main.

+!main
   <- !repeat("ab12 é", 200, Text);
      .replace(Text, "([0-9]+) (é)", "$2$1", Swapped);
      !repeat("abé12", 200, Expected);
      .eval(Same, Swapped == Expected); .print(Same);  // expect: true

      // Each repeat of the group leaves a point to go back to.
      !repeat("ab", 20000, Pairs);
      .replace(Pairs, "(a|b)+", "<$1>", Whole); .print(Whole).  // expect: <b>

+!repeat(Part, Times, Text)
   <- .findall(0, .range(_, 1, Times), Zeros);
      .replace(Zeros, "\D", "", Digits);
      .replace(Digits, "0", Part, Text).
