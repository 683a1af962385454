// Quotes from a rule, and counts what it delivers.
quote(Part, Price) :- Price = 10 + (Part * 37) mod 101.

@again[atomic] +!deliver(Part) : sold(Part, K) <- -sold(Part, K); +sold(Part, K + 1).
@first[atomic] +!deliver(Part) <- +sold(Part, 1).
