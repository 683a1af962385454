// Takes a census: one broadcast, and one answer from each of a million living agents. Not for Jason.
total(0, 0).
!start.

+!start <- .broadcast(achieve, answer(7)).

@last[atomic]
+!count(V) : total(K, Sum) & citizens(K + 1) <- .print("citizens ", K + 1, " sum ", Sum + V); .stopMAS.
@more[atomic]
+!count(V) : total(K, Sum) <- -+total(K + 1, Sum + V).
