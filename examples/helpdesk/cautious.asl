{ include("desk.asl") }

reconsider cautious by !triage.
