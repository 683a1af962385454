// Answers with a figure that depends on its own name.
+!answer(Weight)[source(Office)] <- .my_name(Me); .term2string(Me, Name); .send(Office, achieve, count(Weight * .length(Name))).
