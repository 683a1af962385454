// `!`, `!!` and a message share one instance, whatever their annotations.
{ include("../lib/at.asl") }
desire brew(Drink).
!main.
+!main <- !!brew(tea)[urgent]; .send(self, achieve, brew(tea)); .wait(1s); !brew(tea); !at("served");
          !brew(tea).
+!brew(D) <- !at(D); .wait(3s).
// expect: tea at 0
// expect: served at 3
// expect: tea at 3
