{ include("$tenet/protocols/request.asl") }

!main.
+!main
   <- for (.member(N, [3, 1, 2])) parallel {
          !request::ask(server, square(N, Square), 5s);
          .print(N, " squared is ", Square);
      };
      !try(server, shut_down);
      !try(server, crash);
      !try(server, dawdle);
      !try(nobody, square(1, _));
      !!try(server, dawdle); .wait(100); .drop_intention(try(_, _)); .wait(100);
      !!try(server, dawdle); .wait(100); .kill_agent(server); .wait(2s);
      .print("left over: ", .count(conversation::open(_)) + .count(conversation::answer(_, _))).

+!try(Agent, Goal) <- !request::ask(Agent, Goal, 1s); .print("done").
-!try(_, _)[error_msg(Text)|Failure] : .member(error(Kind), Failure) & Kind \== internal_action
   <- .print(Kind, " - ", Text).
