// What cannot be foreseen is left out, and named.
action weigh(out Kg: number) ensures weight(Kg).
action heat ensures hot.
action take requires item(X) ensures not item(X) & got(X).
action cheat ensures rich cost 0 - 1.
action fall ensures down & hurt.
desire weighed achieve weight(K) & K > 2 plan_with search.
desire boiled achieve hot for 1min plan_with search.
desire picked achieve got(b) & item(a) plan_with search.
desire paid achieve rich plan_with search.
desire low achieve down & fit unless hurt plan_with search.
desire flying achieve aloft plan_with search.
action heal requires down ensures fit & not hurt.

item(a). item(b).

!main.
+!main <- for (.member(G, [weighed, boiled, picked, paid, low, flying])) { !G }.
-!G[error_msg(M)] <- .print(M).
// expect: no plan applies to weighed: search found that no sequence of actions achieves it; weigh is left out, because it ensures something of Kg, which is not known until it has run
// expect: no plan applies to boiled: search cannot plan for it: its condition depends on 'hot for 1min', and a plan cannot wait
// expect: no plan applies to picked: search found that no sequence of actions achieves it; take could have more than one effect, depending on X; make that an argument
// expect: no plan applies to paid: search found that no sequence of actions achieves it; cheat would go wrong: its cost is -1, and must be 0 or more
// expect: no plan applies to low: search found that no sequence of actions achieves it
// expect: no plan applies to flying: no declared action ensures anything that it depends on
