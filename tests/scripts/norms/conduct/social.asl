{ include("day.asl") }
!day(1h).
