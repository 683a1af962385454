n(3).
{ include("inner.asl") }
