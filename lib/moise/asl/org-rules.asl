// Rules that read the specification which an organisation's board shows.

role(Role, Ancestors) :- moise::role(role(Role, _, Ancestors, _, _, _, _)).

role_cardinality(Role, Least, Most) :- moise::role(role(Role, _, _, Least, Most, _, _)).

role_mission(Role, Scheme, Mission)
    :- role(Role, Ancestors) & specification(os(_, _, _, Norms)) &
       .member(norm(_, Holder, _, Mission), Norms) & .member(Holder, [Role|Ancestors]) &
       moise::mission(Scheme, mission(Mission, _, _, _, _)).

mission_goal(Mission, Goal)
    :- moise::mission(_, mission(Mission, _, _, Goals, _)) & .member(Goal, Goals).

moise::role(Role)
    :- specification(os(_, Root, _, _)) & moise::within(Root, group_specification(_, Roles, _, _)) &
       .member(Role, Roles).

moise::within(Group, Group).
moise::within(group_specification(_, _, Subgroups, _), Group)
    :- .member(subgroup(_, _, Subgroup), Subgroups) & moise::within(Subgroup, Group).

moise::mission(Scheme, Mission)
    :- specification(os(_, _, Schemes, _)) &
       .member(scheme_specification(Scheme, _, Missions, _), Schemes) & .member(Mission, Missions).
