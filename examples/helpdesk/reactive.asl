{ include("desk.asl") }

reconsider reactive by !triage.
