// A day is a number: days since 1 January 1970, in UTC. Weekdays count from Monday, which is 0.

today(system.time div 1d).

weekday(Day, (Day + 3) mod 7).

// Years are counted from March here, which puts the leap day last.
month_start(Year, Month, Day)
   :- Y = Year + (Month + 9) div 12 - 1 & M = (Month + 9) mod 12 &
      Day = 365 * Y + Y div 4 - Y div 100 + Y div 400 + (153 * M + 2) div 5 - 719468.

// Month may be 13, for the next January.
month_days(Year, Month, First, Next - 1)
   :- month_start(Year, Month, First) & month_start(Year, Month + 1, Next).

// False if there is no such date.
day(Year, Month, D, Day)
   :- Month >= 1 & Month <= 12 & D >= 1 &
      month_days(Year, Month, First, Last) & Day = First + D - 1 & Day <= Last.

date(Day, Year, Month, D)
   :- Guess = (Day + 719468) * 400 div 146097 & .range(Y, Guess - 1, Guess + 1) &
      month_start(Y, 3, March) & month_start(Y + 1, 3, Next) & Day >= March & Day < Next &
      M = (5 * (Day - March) + 2) div 153 &
      Year = Y + M div 10 & Month = (M + 2) mod 12 + 1 & D = Day - March - (153 * M + 2) div 5 + 1.

iso(Day, Text)
   :- date(Day, Y, M, D) & .concat(Y, "-", M div 10, M mod 10, "-", D div 10, D mod 10, Text).

iso_day(Text, Day)
   :- .replace(Text, "^(\d{4})-0?(\d\d?)-0?(\d\d?)$", "[$1, $2, $3]", List) & List \== Text &
      .term2string(Parts, List) & Parts = [Y, M, D] & day(Y, M, D, Day).

// The days that a date can mean, from the day From on, soonest first.
next(day(Day), _, Day).
next(weekday(W), From, From + (W + 7 - Now) mod 7) :- weekday(From, Now).
next(on(Y, M, D), _, Day) :- day(Y, M, D, Day).
next(on(M, D), From, Day)
   :- date(From, Year, _, _) & .min(X, .range(Y, Year, Year + 1) & day(Y, M, D, X) & X >= From, Day).
next(nth(D), From, Day) :- .range(Day, From, From + 61) & date(Day, _, _, D).
next(either(Dates), From, Day) :- .member(Date, Dates) & next(Date, From, Day).

// The next month of that number, or what is left of it.
month_ahead(Month, First, Last)
   :- today(Today) & date(Today, Year, _, _) & .range(Y, Year, Year + 1) &
      month_days(Y, Month, First, Last) & Last >= Today.
