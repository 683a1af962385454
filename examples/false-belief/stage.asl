{ include("$tenet/protocols/request.asl") }

!play.
+!play
   <- .print("Sally puts the marble in the basket.");
      .send([sally, anne, child], signal, put(marble, basket, [sally, anne], []));
      .print("While she is out, Anne moves it to the box.");
      .send([anne, child], signal, put(marble, box, [anne], []));
      !ask(child, at(marble, _));
      !ask(child, believes(sally, at(marble, _)));
      !ask(sally, at(marble, _));

      .print("Sally comes in, finds it, and puts it in the basket.");
      .send([sally, anne, child], signal, put(marble, basket, [sally, anne], []));
      .print("Anne moves it again, but now Sally is watching through the window.");
      .send(anne, signal, put(marble, box, [anne], []));
      .send([sally, child], signal, put(marble, box, [anne], [sally]));
      !ask(child, believes(sally, at(marble, _)));
      !ask(child, believes(anne, believes(sally, at(marble, _))));
      !ask(anne, believes(sally, at(marble, _))).

+!ask(Agent, Fact) <- !request::ask(Agent, tell_whether(Fact), 1s); .print("  ", Agent, ": ", Fact).
