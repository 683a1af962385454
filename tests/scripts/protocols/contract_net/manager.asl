{ include("$tenet/protocols/contract_net.asl") }

!hire(paint).
!hire(sand).
!hire(weld).
!hire(plumb).

+!hire(Job)
   <- !contract_net::award(do(Job, Receipt), [ann, bob, cy, dee, eve, nobody], 1s, 1min, Winner);
      .print(Winner, " did ", Job, ": ", Receipt).
-!hire(_)[error_msg(Text)|Failure] : .member(error(Kind), Failure) & Kind \== internal_action
   <- .print(Kind, " - ", Text).
