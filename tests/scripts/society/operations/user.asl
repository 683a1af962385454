{ include("../lib/try.asl") }
!use.
+!use
   <- withdraw(3);
      !overdraw;
      ?balance(Balance);
      moves(Moves);
      .print("the failure changed nothing: ", Balance, " after ", Moves, " move");
      blink;
      who(Me);
      sum(Total, 1, 2, 3);
      .print(Me, " ", Total);
      whisper(someone);
      whisper(user);
      !try(moves(7));
      !try(broken);
      !try(fly(1));
      !try(init);
      !try(fly[artifact_name(account)]);
      !try(fly[artifact_id(nowhere)]);
      .all_names(Names);
      .print(Names).
+!overdraw <- withdraw(9).
-!overdraw[error(Kind), error_msg(Why), env_failure_reason(Reason)] <- .print([Kind, Why, Reason]).
+balance(N) <- .print("balance ", N).
+overdraft <- .print("a signal outlives the failure").
+lit <- .print("saw what came and went").
+psst <- .print("psst").
+secret <- .print("secret").
