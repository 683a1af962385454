// What the protocols are made of: a subgoal that another agent pursues. Each call has an id of its
// own, so any number can be open at once, and a late reply is dropped.

conversation::count(0).

@conversation_id[atomic]
+!conversation::new_id(Id) : conversation::count(Count) & .my_name(Me)
   <- -+conversation::count(Count + 1);
      Id = id(Me, Count).

// Binds the variables of Goal. If the call times out or is stopped, the other agent stops too.
+!conversation::call(Agent, Space::Goal, Timeout) : Agent == self | .tenet.is_alive(Agent)
   <- !conversation::new_id(Id);
      undo { !conversation::close(Id); !conversation::tell(Agent, conversation::cancel(Id)) };
      +conversation::open(Id);
      .send(Agent, achieve, conversation::serve(Id, Space, Goal));
      .wait(conversation::answer(Id, _), Timeout, _);
      if (conversation::answer(Id, done(Result))) {
          !conversation::close(Id);
          Goal = Result;
      } elif (conversation::answer(Id, failed(Kind, Why))) {
          .concat("", Agent, ": ", Why, Text);
          .fail(error(Kind), error_msg(Text));
      } else {
          .concat("", Agent, " did not answer within ", Timeout, " ms", Text);
          .fail(error(timeout), error_msg(Text));
      }.
+!conversation::call(Agent, _::_, _)
   <- .concat("there is no agent named ", Agent, Text);
      .fail(error(no_agent), error_msg(Text)).

+!conversation::close(Id) <- -conversation::open(Id); .abolish(conversation::answer(Id, _)).

@conversation_reply[atomic]
+conversation::reply(Id, Answer)
   <- if (conversation::open(Id)) { +conversation::answer(Id, Answer) }.

// The other side.
+!conversation::serve(id(Caller, Number), Space, Goal)
   <- !Space::Goal[source(Caller)];
      !conversation::tell(Caller, conversation::reply(id(Caller, Number), done(Goal))).
-!conversation::serve(id(Caller, Number), _, _)[|Failure]
    : (.member(error(refused), Failure) & Kind = refused | Kind = failed) &
      (.member(error_msg(Why), Failure) | Why = "the goal failed")
   <- !conversation::tell(Caller, conversation::reply(id(Caller, Number), failed(Kind, Why))).

+conversation::cancel(Id) : .drop_desire(conversation::serve(Id, _, _)).

// Asks all at once. Answers has an answer(Agent, Question) for each that succeeded in time, in the
// order of Agents.
+!conversation::poll(Agents, Space::Question, Timeout, Answers)
   <- !conversation::new_id(Id);
      undo { .abolish(conversation::vote(Id, _, _)) };
      for (.nth(Place, Agents, Agent)) parallel(best_effort) {
          !conversation::call(Agent, Space::Question, Timeout);
          +conversation::vote(Id, Place, Question);
      };
      .findall(answer(Who, Said), .nth(At, Agents, Who) & conversation::vote(Id, At, Said),
               Answers);
      .abolish(conversation::vote(Id, _, _)).

// Makes each call(Agent, Goal) until one succeeds, with Goal in Space. Chosen is that one, or
// `none`. The agents of the later ones get the signal Regret.
+!conversation::first([], _, _, _::_, none).
+!conversation::first([call(Agent, Goal)|Later], Space, Timeout, Of::Regret, Chosen)
   <- !conversation::call(Agent, Space::Goal, Timeout);
      for (.member(call(Other, _), Later)) { !conversation::tell(Other, Of::Regret) };
      Chosen = call(Agent, Goal).
-!conversation::first([_|Later], Space, Timeout, Of::Regret, Chosen)
   <- !conversation::first(Later, Space, Timeout, Of::Regret, Chosen).

// A signal to an agent that may have been killed.
+!conversation::tell(Agent, Space::Signal) <- .send(Agent, signal, Space::Signal).
-!conversation::tell(_, _::_)[error(receiver_not_found)].
