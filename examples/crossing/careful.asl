{ include("rover.asl") }

desire reach(Goal) achieve place(Goal) choose_by look_ahead.
