!busy(200). !busy(200). !busy(200).

+!busy(0).
+!busy(N) <- !!busy(N - 1).
