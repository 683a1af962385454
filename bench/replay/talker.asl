// Two agents hit a ball to and fro, so every round is short.
!start.
+!start : n(N) <- .send(talker2, achieve, hit(N)).
+!start.

+!hit(0).
+!hit(I)[source(Other)] <- .send(Other, achieve, hit(I - 1)).
