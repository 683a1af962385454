norm report when asked priority 1.
desire write conflicts fish.
desire fish when sunny priority 5.
norm vote when polling priority 9 conflicts walk.
desire walk when restless.

+!day(Start)
   <- .wait(Start);
      +asked; .wait(1min); +sunny; .wait(1min); !show([write, fish]); .wait(1h);
      +restless; .wait(1min); +polling; .wait(1min); !show([vote, walk]).

+!show(Goals)
   <- for (.member(Goal, Goals) & .status(Goal, inhibited) & .why(Goal, Why)) { .print(Goal, " is ", Why) }.

+!report <- !write.
+!write <- .wait(10min).
+!fish <- .wait(10min).
+!vote <- .wait(10min).
+!walk <- .wait(10min).
