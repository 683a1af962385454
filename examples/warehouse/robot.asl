// Carries parcels to the dock, always the nearest next.

!work.

+!work : parcel(_, _, _) & at(Here, There)
   <- .findall(away(math.abs(X - Here) + math.abs(Y - There), Parcel), parcel(Parcel, X, Y), All);
      .min(All, away(_, Nearest));
      !deliver(Nearest);
      !work.
+!work <- .print("waiting for parcels"); .wait(parcel(_, _, _) | closed); !carry_on.

+!carry_on : closed <- .print("closing time"); .stopMAS.
+!carry_on <- !work.

+!deliver(Parcel) : parcel(Parcel, X, Y) & dock(DockX, DockY)
   <- !reach(X, Y);
      pick(Parcel);
      !reach(DockX, DockY);
      drop;
      .print("delivered ", Parcel).
-!deliver(Parcel)[error_msg(Why)] <- .print("leaving ", Parcel, ": ", Why); report(Parcel).

+!reach(X, Y) : at(X, Y).
+!reach(X, Y) <- step_towards(X, Y); !reach(X, Y).
