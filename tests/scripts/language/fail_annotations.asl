// What `.fail` is given joins the usual annotations; only a message replaces the usual one.
!main.

+!main <- !sell.
+!sell <- .fail(error(sold_out), error_msg("none left"), stock(0)).
-!sell[error(internal_action), error(sold_out), error_msg(Text), stock(N)] <- .print(Text, " ", N).

// expect: none left 0
