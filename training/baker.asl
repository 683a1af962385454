// Writes labels and sorts lists, and answers questions.
price(loaf, 3).
price(bun, 1).
quote(Count, Price) :- price(bun, Each) & Price = Each * Count mod 50.
flavours(["rye", "spelt", "olive", "walnut", "poppy seed"]).

+!work[source(Boss)]
   <- for (.range(Day, 1, 4000)) { !label(Day); !shelve(Day); }
      .send(Boss, tell, done(baker)).

+!label(Day) : flavours(All)
   <- .nth(Day mod .length(All), All, Flavour);
      .concat("fresh ", Flavour, " no. ", Day, Text);
      .upper_case(Text, Loud); .lower_case(Loud, Quiet); .replace(Quiet, " ", "_", Joined);
      .reverse(Joined, Mirrored); .length(Mirrored, _);
      .count(.substring("s", Joined, _), _);
      .term2string(tray(Day, [Flavour]), Written); .term2string(Read, Written); Read =.. [_, _, _];
      if (Day mod 20 == 0) { .print(Text, " ", Read); }.

+!shelve(Day)
   <- .findall(W, .range(I, 1, 10) & W = (Day * I) mod 23 + math.abs(5 - I), Weights);
      .sort(Weights, Sorted); .reverse(Sorted, Heaviest); .concat(Heaviest, [1, 2], Row);
      .delete(0, Row, Rest); .min(Rest, Least); .max(Rest, _); .member(Least, Weights) | true;
      .union(Sorted, [4, 9], Some); .intersection(Some, Rest, Both); .difference(Some, Both, _);
      .findall(tin(W, Day), .member(W, Weights) & W > math.sum(Row) / 12, Tins); .sort(Tins, _).
