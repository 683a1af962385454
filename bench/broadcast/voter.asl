// Votes by the motion and its own number, and forgets each result once it has read it.
+!vote(I, Motion)[source(Chair)] : seat(Id)
   <- .send(Chair, achieve, cast(I, (Motion * Id + I) mod 1009 mod 2)).
+!vote(I, Motion)[source(Chair)]
   <- .my_name(Me); .term2string(Me, Name); .substring(Name, Digits, 5); .term2string(Id, Digits);
      +seat(Id);
      !vote(I, Motion)[source(Chair)].

+result(I, Ayes)[source(Chair)] <- -result(I, Ayes)[source(Chair)].
