{ include("desk.asl") }

reconsider adaptive by !triage.
