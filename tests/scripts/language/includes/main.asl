n(1).
{ include("on_path.asl") }
{ include("parts/outer.asl") }
{ include("missing.asl") }
n(5).
!main.

+!main <- .findall(N, n(N), Ns); .print(Ns); !inner; .stopMAS.
