// The conversational agent, with a scripted user and the console for a chat page.

{ include("../conversation.asl") }

!talk.
+!talk
   <- .wait(1s);
      for (.member(Text, ["Hello", "I need a flight and a hotel in Lisbon", "from Portland", "Maine",
                          "the cheapest weekend in May", "why this?", "make that 12 May", "3 nights",
                          "book the first one", "yes", "just a flight, one way",
                          "tell me if it falls under 90"])) {
         !hear(Text, Text);
         .wait(30s)
      };
      .send(swift, achieve, set_fare(85));
      .wait(10min);
      .stopMAS.

+!script::show(_, Lines)
   <- for (.member(line(_, Speaker, Text, _, Cards, _), Lines)) {
         .print(Speaker, ": ", Text);
         if (Cards = [card(Euros, Items, _) | _]) {
            for (.member(item(Name, Detail, _, _, _), Items)) { .print("    ", Name, ", ", Detail) };
            .print("    in all ", Euros)
         }
      }.

+!script::interpret(_, _, _, _) <- .fail(error(no_connector)).
