{ include("desk.asl") }

reconsider every(3) by !triage.
