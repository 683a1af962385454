// A prohibition that comes into force while an action waits for approval still blocks it.
action launch via model approval.
norm grounded when storm forbids launch.

!main.
+!main <- launch; .print("launched").
-!main[error(forbidden), error_msg(Why)] <- .print(Why).

+approval(Id, launch) <- +storm; .approve(Id).
// expect: the norm grounded forbids launch
