// Plans for an agent that does whatever its organisation obliges it to.

moise::goal_of(done(Scheme, Goal, _), Scheme, Goal).
moise::goal_of(satisfied(Scheme, Goal), Scheme, Goal).

+obligation(Me, _, committed(Me, Mission, Scheme), _)[artifact_id(Board)] : .my_name(Me)
   <- !moise::commit(Mission, Scheme, Board).

+obligation(Me, _, What, _)[artifact_id(Board), norm(_, Values)]
    : .my_name(Me) & moise::goal_of(What, Scheme, Goal) & .member(["M", Mission], Values)
   <- if (obligation(Me, _, What, _)[artifact_id(Board)]) {
          !fulfill_obligation(Scheme, Goal, Board, Mission);
      }.

// The work stops as the event is taken, so that it cannot be the work for a later obligation.
-obligation(Me, _, What, _)
    : .my_name(Me) & moise::goal_of(What, Scheme, Goal) & .drop_desire(Goal[scheme(Scheme)]).

+!fulfill_obligation(Scheme, Goal, Board, _)
   <- !Goal[scheme(Scheme)];
      goalAchieved(Goal)[artifact_id(Board)].

+!moise::commit(Mission, _, Board) <- commitMission(Mission)[artifact_id(Board)].

// Others were obliged too, and have taken the places.
-!moise::commit(Mission, Scheme, Board)
    : .my_name(Me) & not obligation(Me, _, committed(Me, Mission, Scheme), _)[artifact_id(Board)].
