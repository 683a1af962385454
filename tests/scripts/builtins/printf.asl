// Java's formats.
{ include("lib/probe.asl") }
!main.

+!main <-
  .printf("[%5s|%-5s|%.2s|%S]", ab, "né", "é€x", up);  // expect: [   ab|né   |é€|UP]
  .printf("%s %s %s %s", 3, 2.5, 12345678, f("x"));  // expect: 3.0 2.5 1.2345678E7 f("x")
  .printf("%s", [1, "a", [b, []], 2.5]);  // expect: [1, a, [b, []], 2.5]
  .printf("%f %.0f %.0f %.2f %.1f", 1, 0.5, 2.5, 1.005, 99.95);  // expect: 1.000000 1 3 1.01 100.0
  .printf("%.2f %.2f %.2f %.1f", 0.004, 0.005, -0.0001, 1e21);
  // expect: 0.00 0.01 -0.00 1000000000000000000000.0
  .printf("[%8.2f|%-8.2f|%08.2f|%+.1f|% .1f|%(.1f]", 3.14159, 3.14159, -3.14159, 1, 1, -1);
  // expect: [    3.14|3.14    |-0003.14|+1.0| 1.0|(1.0)]
  .printf("%,.2f %,.0f %#.0f", 1234567.891, 999, 2);  // expect: 1,234,567.89 999 2.
  .printf("%e %.2E %.0e %e", 12345.678, 0.00009996, 25, 0);
  // expect: 1.234568e+04 1.00E-04 3e+01 0.000000e+00
  .printf("%g %.3g %g %g %g", 12345.678, 1234, 0.0001, 0.00001, 0);
  // expect: 12345.7 1.23e+03 0.000100000 1.00000e-05 0.00000
  .printf("%f %05f %+f", 1 / 0, 0 / 0, -1 / 0);  // expect: Infinity   NaN -Infinity
  .printf("%2$s %1$s %<s %s", a, b);  // expect: b a a a
  .printf("%b %b %B 100%%", false, 1, true);  // expect: false true TRUE 100%

  // Where Jason differs, or throws.
  .printf("%d %05d %,d", 7, -42, 1234567);  // expect: 7 -0042 1,234,567
  .printf("%x %#X %o %c", 255, 255, 15, 233);  // expect: ff 0XFF 17 é
  !error_of({ .printf("%d", 1.5) });  // expect: internal_action
  !error_of({ .printf("%f", a) });  // expect: internal_action
  !error_of({ .printf("%s %s", a) });  // expect: internal_action
  !error_of({ .printf("%q", a) });  // expect: internal_action
  !error_of({ .printf("100%") });  // expect: internal_action
  !error_of({ .printf(a) });  // expect: wrong_arguments
  .stopMAS.
