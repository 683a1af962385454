{ include("day.asl") }
conduct stable.
!day(9h).
