// Added to each agent of a .jcm project. Its event is the agent's first, so the workspaces and
// organisations are complete before any other plan starts.
jcm::starting.

joinedWsp(`/main`, main, "/main")[percept_type(obs_prop), source(percept)].

@jcm_start[atomic, tenet_builtin]
+jcm::starting <- awaitProject[artifact_id(`/`)]; .abolish(jcm::starting).
