// The cost of its actions counts, though they take no time.
{ include("lib/offers.asl") }
reconsider adaptive by !think.
action consult cost 100 via model.
// expect: 1 thoughts
