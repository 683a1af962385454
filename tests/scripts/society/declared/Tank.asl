belief level(Litres: int) key none.
derive low when level(L) & L < 3.
level(5).

+!drain(Litres) : level(L) <- +level(L - Litres); if (Litres > L) { .refuse("dry") }.
+!fill <- +level(5).
