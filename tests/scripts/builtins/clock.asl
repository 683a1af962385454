// The clock, read in different ways.
{ include("lib/probe.asl") }
!main.

+!main <-
  !answers(yes, .date(Y, M, D) & Y >= 1969 & .range(M, 1, 12) & .range(D, 1, 31));  // expect: [yes]
  !answers(yes, .time(H, M, S) & .range(H, 0, 23) & .range(M, 0, 59) & .range(S, 0, 59));
  // expect: [yes]
  !answers(yes, .time(_, _, _, Ms) & .range(Ms, 0, 999));  // expect: [yes]
  !error_of({ .date(_, 13, _) });  // expect: ia_failed
  .nano_time(Nanos); Millis = system.time; .wait(1000); .nano_time(Later);
  .print(math.round((Later - Nanos) / 1e9), " ", math.round((system.time - Millis) / 1000));
  // expect: 1 1
  !answers(yes, .version(V) & .string(V));  // expect: [yes]
  .stopMAS.
