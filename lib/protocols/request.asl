// Asking another agent to pursue a goal, and waiting for the result.
{ include("$tenet/protocols/conversation.asl") }

// For the program to add to.
request::accepts(_, _) :- false.

+!request::ask(Agent, Goal, Timeout)
   <- !conversation::call(Agent, request::consider(Goal), Timeout).

+!request::consider(Goal)[source(Asker)] : request::accepts(Asker, Goal) <- !Goal[source(Asker)].
+!request::consider(Goal)
   <- .concat("it does not accept ", Goal, Text);
      .fail(error(refused), error_msg(Text)).
