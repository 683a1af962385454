!hold.
@[atomic] +!hold <- .wait(1000).
+!job.
