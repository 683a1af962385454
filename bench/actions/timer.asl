// Runs each case(Index, Size, File) in an agent of its own, and keeps the clock for it.
now(T) :- .nano_time(T).
!start.

+!start
   <- .findall(case(I, N, File), case(I, N, File), Cases);
      for (.member(case(I, N, File), Cases)) {
          .concat("case_", I, "_", N, Name);
          .create_agent(Name, File);
          .send(Name, achieve, time(N));
          .term2string(Case, Name);
          .wait(result(_)[source(Case)], 30000, _);
          for (result(Nanoseconds)[source(Case)]) { .print("result ", I, " ", N, " ", Nanoseconds); }
          .abolish(result(_));
          .all_names(All);
          for (.member(Agent, All) & Agent \== timer) { .kill_agent(Agent); }
      }
      .stopMAS.
