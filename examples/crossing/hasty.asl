{ include("rover.asl") }

desire reach(Goal) achieve place(Goal).
