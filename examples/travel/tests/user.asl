// A conversational agent with no chat service and no model.

{ include("../conversation.asl") }

+!script::show(_, _).
+!script::interpret(_, _, _, _) <- .fail(error(no_connector)).

+!type(Text) <- .wait(50ms); !hear(Text, Text); .wait(50ms).

last_line(Line) :- lines(Id) & said(Id, Line).
replied(Part)   :- last_line(line(_, assistant, Text, _, _, _)) & .substring(Part, Text).
