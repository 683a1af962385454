// An agent that focuses on a group comes to focus on the schemes that the group is responsible for.

@moise_follow_schemes[atomic]
+schemes(Schemes)[workspace(_, Workspace)]
   <- for (.member(Scheme, Schemes) & not focusing(_, Scheme, _, Workspace, _, _)) {
          !moise::follow(Scheme, Workspace);
      }.

+!moise::follow(Scheme, Workspace) <- .tenet.path(Workspace, Scheme, Board, _, _); focus(Board).
-!moise::follow(_, _).  // It was destroyed meanwhile.
