// Keeps every bed moist, and fetches water when the can runs dry.

belief moisture(Bed: int, Percent: number) key Bed.

desire moist(Bed) when moisture(Bed, _) maintain moisture(Bed, Percent) & Percent >= 30
    conflicts moist(_).

+!moist(Bed) : can(Litres) & Litres < 4 <- .print("the can is empty"); refill; water(Bed).
+!moist(Bed) <- water(Bed).

+moisture(Bed, Percent) : Percent > 60 & hour(Hour) & not dusk
   <- .print(Hour, ":00 bed ", Bed, " is at ", Percent, "%").

+dusk <- weather.forecast(Tomorrow); .print("tomorrow will be ", Tomorrow); .stopMAS.
