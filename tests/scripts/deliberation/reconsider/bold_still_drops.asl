// The policy governs only the filter. What has become impossible is dropped at once.
reconsider bold.
desire trip when go unless storm conflicts rest.
desire rest when go priority -1.
go.
!news.
+!news <- .wait(500); +storm.
+!trip <- .wait(1s); .print(never).
+!rest <- .print(rest).
// expect: rest
