// Short ways to ask where the agent is, and what it focuses on.

joined(Name, Workspace) :- joinedWsp(Workspace, Name, _).

focused(WorkspaceName, Name[artifact_type(Class)], Artifact)
    :- focusing(Artifact, Name, Class, _, WorkspaceName, _).
