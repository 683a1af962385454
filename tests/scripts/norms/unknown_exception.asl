// An exception has to be known to hold. Its refresh is waited for.
belief permit(Site: atom) stale_after 1min refresh !look_up(Site).
action dig(Site: atom) via model.
norm permits forbids dig(Site) unless permit(Site).

!main.
+!main <- dig(garden); .print("dug the garden"); dig(road).
-!main[error(forbidden), error_msg(Why)] <- .print(Why).

+!look_up(Site) <- .wait(1s); if (Site == garden) { +permit(Site) }.
// expect: dug the garden
// expect: the norm permits forbids dig(road)
