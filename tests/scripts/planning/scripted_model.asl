// A script stands in for the model. Its first answer is sent back, and its second is kept.
belief at(Place: atom) key none.
action go(To: atom) requires at(From) & road(From, To) ensures at(To).
desire reach(Place) achieve at(Place) plan_with llm(guide).

at(a). road(a, b). road(b, c).

!main.
+!main <- !reach(c); +at(a); !reach(c).
+!script::plan_with_guide(Prompt, ["go(b)", "go(c)"]) : .substring("road(a,c)", Prompt) <- .print("asked again").
+!script::plan_with_guide(_, ["go(c)"]) <- .print("asked").
+!script::go(To) <- .print(To).
// expect: asked
// expect: asked again
// expect: b
// expect: c
// expect: b
// expect: c
