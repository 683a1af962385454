action a via http(get, ops, "/a").
action b via mcp(files, read).
action c via llm(small, "hello").
action d via sql(main, "select 1").
action e via http(get, ops, "/e").
+!script::e.
!main.
+!main <- for (.member(A, [a, b, c, d, e])) { !try(A) }.
+!try(A) <- A; .print(A, " is scripted").
-!try(A)[error(E)] <- .print(A, " ", E).
// expect: a no_connector
// expect: b no_connector
// expect: c no_connector
// expect: d no_connector
// expect: e is scripted
