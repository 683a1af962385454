// A help desk that can hold one chat at a time. A chat takes some replies, and pays only if they
// are all given before the customer leaves. Before it interrupts one, the desk has to ask a model.

belief chat(Id: int, Worth: int, Replies: int) key Id.  // The replies that it still needs.
belief settled(Id: int) forget_after 1min.
belief earned(Total: int) key none.

action reply(Id: int).
action ask_model.

desire help(Id)
    when chat(Id, Worth, Replies)
    utility Worth / Replies
    achieve settled(Id)
    commitment open_minded
    conflicts help(_).

earned(0).

+!help(Id) <- while (not settled(Id)) { reply(Id); !count_reply(Id) }.

@[atomic]
+!count_reply(Id) : chat(Id, Worth, 1) & earned(Total)
    <- +earned(Total + Worth); +settled(Id); -chat(Id, _, _).
+!count_reply(Id) : chat(Id, Worth, Replies) <- +chat(Id, Worth, Replies - 1).

+!triage <- ask_model.

+!arrive(Id, Worth, Replies) <- +chat(Id, Worth, Replies).
+!leave(Id) <- .abolish(chat(Id, _, _)).

// These stand in for the customer and for the model.
+!script::reply(_) <- .wait(10s).
+!script::ask_model <- .wait(20s).
