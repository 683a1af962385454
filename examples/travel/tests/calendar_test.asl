{ include("../language/calendar.asl") }

@[test] +!known_dates
   <- !assert_true(iso(0, "1970-01-01") & iso(11016, "2000-02-29") & iso(20818, "2026-12-31"));
      !assert_true(weekday(20818, 3));
      !assert_false(day(2027, 2, 29, _) | day(2100, 2, 29, _) | day(2027, 13, 1, _)).

@[test] +!every_day_reads_back
   <- !assert_false(.range(Day, 20800, 21600) & not (iso(Day, Text) & iso_day(Text, Day))).
