n(4).

+!inner <- .fail.
-!inner[code_src(File), code_line(Line)] <- .print(File, " ", Line).
