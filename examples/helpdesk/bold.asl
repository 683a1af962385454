{ include("desk.asl") }

reconsider bold by !triage.
