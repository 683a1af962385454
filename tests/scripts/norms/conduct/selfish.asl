{ include("day.asl") }
conduct selfish.
!day(5h).
