// Writes log lines, reads them back, and counts the errors of each service.
!start.

+!start
   <- for (.range(I, 1, 25000)) {
        .nth(I mod 5, ["auth", "cart", "mail", "search", "pay"], Service);
        if ((I * I) mod 11 < 4) { Level = "ERROR"; } else { Level = "info"; }
        .concat(Level, " ", Service, " took(", (I * 37) mod 900, ")", Line);
        !read(Line);
      }
      .findall(e(N, S, Ms), errors(S, N, Ms), All); .sort(All, Sorted); .print(Sorted); .stopMAS.

+!read(Line) : .substring("ERROR", Line, 0) & .substring("took", Line, At)
   <- .substring(Name, Line, 6, At - 1); .substring(Rest, Line, At, .length(Line));
      .term2string(T, Rest); T = took(Ms); .upper_case(Name, Service); !count(Service, Ms).
+!read(_).

+!count(S, Ms) : errors(S, N, Sum) <- -errors(S, N, Sum); +errors(S, N + 1, Sum + Ms).
+!count(S, Ms) <- +errors(S, 1, Ms).
