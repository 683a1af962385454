// It always pays.
{ include("lib/offers.asl") }
reconsider adaptive by !think.
action consult cost 1 via model.
// expect: 10 thoughts
