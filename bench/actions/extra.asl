// A bystander.
age(7).
+!nothing.
