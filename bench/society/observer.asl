// It only has to perceive.
