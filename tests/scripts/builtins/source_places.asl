// Where a term was written.
!main.

+!main <-
  !line_of(written(here));  // expect: 5
  .get_src_info({ !go(home) }, go(_)[code_line(Line), code_src(File)]);
  .print(Line, " ", File);  // expect: 6 file:source_places.asl
  Made =.. [made, [1], []]; !line_of(Made);  // expect: no_code
  !line_of(kept[code_line(99)]).  // expect: 99

+!line_of(Term) <- .get_src_info(Term, Placed); _[code_line(Line)] = Placed; .print(Line).
