line("The quick brown fox, jumps over the lazy dog.").
line("A plan is a recipe; a goal is a state of the world.").
line("The agent believes that the door is open, and the light is on.").
line("When the dog sleeps the fox plans a visit to the hens.").
line("Every message has a sender, a receiver and a force.").
stop("the"). stop("a"). stop("is"). stop("of"). stop("and").
!main.
+!main : n(N) <-
   for (.range(I,1,N)) {
      for (line(L)) {
         .concat(L," Page",I mod 9,Text); .lower_case(Text,Low);
         .replace(Low,"[.,;]","",Clean);
         !split(Clean,Words); !tally(Words);
      }
   }
   .findall(f(C,W),freq(W,C),Fs); .sort(Fs,S); .reverse(S,[Top,Second|_]);
   .print(.length(S)," words ",Top," ",Second); .stopMAS.
+!split(S,[W|Ws]) : .substring(" ",S,P) <-
   .delete(P,.length(S),S,W); .delete(0,P+1,S,Rest); !split(Rest,Ws).
+!split(S,[S]).
+!tally([]).
+!tally([W|T]) : stop(W) <- !tally(T).
+!tally([W|T]) : freq(W,C) <- -freq(W,C); +freq(W,C+.length(W)); !tally(T).
+!tally([W|T]) <- +freq(W,1); !tally(T).
