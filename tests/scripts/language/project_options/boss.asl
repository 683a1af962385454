!main.

+!main <-
  .wait(200);
  for (.member([Agent, Goal], [[seeded, numbers], [seeded, focus], [focus, focus],
                               [seeded, depth(2)], [deep, depth(2)],
                               [seeded, learn], [patient, learn], [many2, numbers],
                               [seeded, race], [steady, race], [quiet, numbers]])) {
    .send(Agent, achieve, Goal); .wait(150)
  };
  .stopMAS.
