// What an agent does with a message when none of its own `+!kqml_received` plans applies.
//
// Most of these do their work in the context, at the moment the event is taken. That keeps one
// sender's messages in order, however busy the agent is.

@kqml_tell      +!kqml_received(From, tell, N::What, _)    : .tenet.deliver(From, tell, N::What).
@kqml_untell    +!kqml_received(From, untell, N::What, _)  : .tenet.deliver(From, untell, N::What).
@kqml_achieve   +!kqml_received(From, achieve, N::What, _) : .tenet.deliver(From, achieve, N::What).
@kqml_signal    +!kqml_received(From, signal, N::What, _)  : .tenet.deliver(From, signal, N::What).
@kqml_unachieve +!kqml_received(_, unachieve, N::Goal, _)  : .drop_desire(N::Goal).

// The common case of the next plan, without the cost of taking the query apart.
@kqml_ask_plain
+!kqml_received(From, askOne, Query, Id)
    : .tenet.open(Query, Open) & Open & .tenet.reply(From, tell, Open, Id).

@kqml_ask_belief
+!kqml_received(From, askOne, N::Query, Id)
    : not .tenet.open(N::Query, _) & N::Query[|Notes] &
      .tenet.reply(From, tell, N::Query[|Notes], Id).

@kqml_ask_plan
+!kqml_received(From, askOne, N::Query, Id)
   <- .add_nested_source(Query, From, Goal);
      ?N::Goal;
      .remove_source_annot(Goal, Answer);
      .tenet.reply(From, tell, N::Answer, Id).

@kqml_ask_unknown
-!kqml_received(From, askOne, N::Query, Id) : .tenet.reply(From, untell, N::Query, Id).

@kqml_ask_all
+!kqml_received(From, askAll, N::Query, Id)
    : .findall(N::Query[|Notes], N::Query[|Notes], Answers) & .tenet.reply(From, tell, Answers, Id).

@kqml_tell_how
+!kqml_received(From, tellHow, Plans, _) : .remove_source_annot(Plans, Bare) & .add_plan(Bare, From).

@kqml_untell_how
+!kqml_received(From, untellHow, Labels, _) : .remove_plan(Labels, From).

@kqml_ask_how
+!kqml_received(From, askHow, Trigger, Id)
    : .relevant_plans(Trigger, Plans) & .remove_source_annot(Plans, Bare) &
      .tenet.reply(From, tellHow, Bare, Id).

@kqml_error
-!kqml_received(_, _, _, _)[error(Kind), error_msg(Text)]
   <- .print("Communication error -- ", Kind, ": ", Text).
