// The built-in grammar. It turns text into tokens, then picks out the phrases that it knows and
// passes over the rest, so word order matters little.

{ include("calendar.asl") }
{ include("places.asl") }

belief spelt(Words: string, Token: term) shared.    // kept by lexicon.asl

+!parse(Text, Meaning)
   <- ?split(Text, Words);
      !tokens(Words, All);
      .delete(filler, All, Tokens);
      !phrases(Tokens, Items);
      if (Tokens = [and | _]) { Meaning = [also | Items] } else { Meaning = Items }.

+!tokens([], []).
+!tokens(Words, [Token | Tokens]) : token(Words, Token, Rest) <- !tokens(Rest, Tokens).

+!phrases([], []).
+!phrases(Tokens, Meaning) : phrase(Tokens, Items, Rest)
   <- !phrases(Rest, More);
      .concat(Items, More, Meaning).

// ---- phrase(Tokens, Meaning, Rest): the first that fits ----

phrase([without, kind(K) | R],    [without(K)], R).
phrase([without, a, kind(K) | R], [without(K)], R).
phrase([act(no), kind(K) | R],    [without(K)], R).
phrase([act(no), place(_) | R],   [], R).                     // "Rome, not Milan"
phrase([act(no), weekday(_) | R], [], R).
phrase([kind(K) | R],             [want(K)], R).

phrase([between, place(A), and, place(B) | R], [place(from, A), place(to, B)], R).
phrase([from, place(A), place(B) | R], [place(from, A), place(to, B)], R) :- not narrows(A, B, _).
phrase([Word, place(A), place(B) | R], Items, Rest) :- narrows(A, B, P) &
                                                       phrase([Word, place(P) | R], Items, Rest).
phrase([place(A), place(B) | R],       [place(any, P)], R) :- narrows(A, B, P).
phrase([place(A), place(B) | R],       [place(from, A), place(to, B)], R).
phrase([place(A), dash, place(B) | R], [place(from, A), place(to, B)], R).
phrase([from, place(A), dash, place(B) | R], [place(from, A), place(to, B)], R).
phrase([place(A), to, word(W) | R],    [place(from, A)], [to, word(W) | R]).
phrase([leaving, place(P) | R],        [place(from, P)], R).
phrase([Word, place(P) | R],           [place(Role, P)], R) :- role_of(Word, Role).
phrase([place(P) | R],                 [place(any, P)], R).
phrase([Word, word(W) | R],            [place(Role, P)], R) :- role_of(Word, Role) &
                                                               (misspelt(W, P) | P = unknown(W)).
phrase([word(W) | R],                  [place(any, P)], R) :- misspelt(W, P).

phrase([under, euros, N | R], [limit(N)], R) :- .number(N).
phrase([under, N | R],        [limit(N)], R) :- .number(N) & not R = [days(_) | _].
phrase([euros, N | R],        [limit(N)], R) :- .number(N).
phrase([N, euros | R],        [limit(N)], R) :- .number(N).
phrase([in, N | R],           [limit(N)], R)                  // "at 75"
   :- .number(N) & N > 31 & not year(N) & not R = [days(_) | _].
phrase([N, people | R],       [party(N)], R) :- .number(N).
phrase([N, clock | R],        [], R)         :- .number(N).

// "a day later", "two more nights"
phrase(Tokens, [shift(Sign * N)], R)   :- length(Tokens, N, [shift(Sign) | R]).
phrase([following, days(N) | R], [shift(N)], R).
phrase([days(N), shift(Sign) | R], [shift(Sign * N)], R).
phrase(Tokens, [stretch(Sign * N)], R) :- length(Tokens, N, [stretch(Sign) | R]).
phrase([Count, stretch(Sign), days(Each) | R], [stretch(Sign * N)], R)
   :- length([Count, days(Each)], N, []).

// "14 to 18 May", "May 14-18", "Friday until Monday"
phrase(Tokens, [date(start, on(M, A)), date(end, on(M, B))], R)
   :- nth(Tokens, A, [Link | T]) & link(Link) & nth(T, B, [month(M) | R]) & A < B.
phrase([month(M) | Tokens], [date(start, on(M, A)), date(end, on(M, B))], R)
   :- nth(Tokens, A, [Link | T]) & link(Link) & nth(T, B, R) & A < B & not R = [month(_) | _] &
      not R = [days(_) | _].
phrase(Tokens, [date(start, A), date(end, B)], R)
   :- when(Tokens, A, [Link | T]) & link(Link) & when(T, B, R).
phrase([Word | Tokens], [date(end, Date)], R)   :- .member(Word, [back, until]) & when(Tokens, Date, R).
phrase([night_of | Tokens], [date(start, Date), nights(1)], R) :- when(Tokens, Date, R).
phrase(Tokens, [date(any, Date)], R) :- when(Tokens, Date, [act(no) | T]) & when(T, _, R).
phrase([leaving | Tokens], [date(start, Date)], R) :- when(Tokens, Date, R).
phrase(Tokens, [date(any, Date)], R)            :- when(Tokens, Date, R).
phrase(Tokens, [nights(N)], R)                  :- length(Tokens, N, R).
phrase([weekend | R], [weekend], R).

phrase([rank(N), 1 | R], [choice(N)], R).                     // "the second one"
phrase([rank(N) | R],    [choice(N)], R).
phrase([option, N | R],  [choice(N)], R) :- .number(N).
phrase([N | R],          [number(N)], R) :- .number(N).
phrase([back | R],       [round_trip], R).
phrase([word(_) | R],    [other], R).
phrase([Token | R],      [Token], R) :- .member(Token, [act(_), also, only, instead,
                                                        one_way, round_trip, travel, swap]).
phrase([_ | R],          [], R).

role_of(from, from).  role_of(to, to).  role_of(in, to).
link(to).  link(until).  link(dash).  link(and).

// "Paris, France" and "Santiago, Spain"
narrows(A, B, City) :- cities(A, As) & cities(B, Bs) & .intersection(As, Bs, [City]).
cities(city(Code), [city(Code)]).
cities(either(Cities), Cities).

// ---- when(Tokens, Date, Rest) ----

when([Y, dash, M, dash, D | R], on(Y, M, D), R) :- year(Y) & .number(M) & .number(D).
when([A, slash, B, slash, Y | R], Date, R) :- .number(Y) & Year = 2000 + Y mod 100 &
                                              either_way(A, B, on(Year, B, A), on(Year, A, B), Date).
when([A, slash, B | R], Date, R)           :- either_way(A, B, on(B, A), on(A, B), Date).
when([weekday(_) | T], Date, R)            :- dated(T, Date, R).
when(Tokens, Date, R)                      :- dated(Tokens, Date, R).
when([holiday(M, D) | R], on(M, D), R).

when([days_ahead(N) | R], day(Today + N), R) :- today(Today).
when([in | T], day(Today + N), R)            :- length(T, N, R) & today(Today).
when([weekday(W), next, days(7) | R], day(Monday + 7 + W), R) :- monday(Monday).
when([next, days(7), weekday(W) | R], day(Monday + 7 + W), R) :- monday(Monday).
when([this, weekday(W) | R], day(Day), R)    :- today(Today) & next(weekday(W), Today, Day).
when([weekday(W) | R], weekday(W), R).

// On a Tuesday, "next Friday" is in three days to some people and in ten to others.
when([next, weekday(W) | R], either([day(Monday + W), day(Monday + 7 + W)]), R)
   :- monday(Monday) & today(Today) & Monday + W > Today.
when([next, weekday(W) | R], day(Monday + 7 + W), R) :- monday(Monday).

when([this, weekend | R], weekends(Monday, Monday + 6), R) :- monday(Monday) & today(Today) &
                                                              Today <= Monday + 4.
when([this, weekend | R], day(Today), R)                   :- today(Today).
when([next, weekend | R], weekends(Monday + 7, Monday + 13), R) :- monday(Monday).
when([rank(N), weekend | T], weekends(First + 7 * N - 7, First + 7 * N - 1), R)
   :- period(T, First, _, R).
when([last, weekend | T], weekends(Last - 6, Last), R) :- period(T, _, Last, R).
when([last, days(7) | T], days(Last - 6, Last), R)     :- period(T, _, Last, R).
when([rank(N), days(7) | T], days(First + 7 * N - 7, First + 7 * N - 1), R) :- period(T, First, _, R).
when(Tokens, days(First, Last), R) :- period(Tokens, First, Last, R).

dated(T, Date, R)              :- nth(T, D, [month(M) | U]) & in_year(U, M, D, Date, R).
dated([month(M) | T], Date, R) :- nth(T, D, U) & not U = [days(_) | _] & in_year(U, M, D, Date, R).
dated([D, th | R], nth(D), R)  :- .number(D).
dated(T, nth(D), R)            :- nth(T, D, R) & D > 5 & not T = [D | _].    // there are 5 offers

in_year([Y | R], M, D, on(Y, M, D), R) :- year(Y).
in_year(R, M, D, on(M, D), R).

nth([Tens, rank(D) | R], Tens + D, R)       :- .member(Tens, [20, 30]).
nth([Tens, dash, rank(D) | R], Tens + D, R) :- .member(Tens, [20, 30]).
nth([D, th | R], D, R)  :- .number(D).
nth([D | R], D, R)      :- .number(D) & D <= 31 & not R = [th | _].
nth([rank(D) | R], D, R).

period([in | T], First, Last, R)             :- period(T, First, Last, R).
period([month(M), Y | R], First, Last, R)    :- year(Y) & month_days(Y, M, First, Last).
period([month(M) | R], First, Last, R)       :- not (nth(R, _, U) & not U = [days(_) | _]) &
                                                month_ahead(M, First, Last).
period([this, month | R], First, Last, R)    :- this_month(Y, M) & month_days(Y, M, First, Last).
period([next, month | R], First, Last, R)    :- this_month(Y, M) & month_days(Y, M + 1, First, Last).
period([this, days(7) | R], Day, Day + 6, R) :- monday(Day).
period([next, days(7) | R], Day + 7, Day + 13, R) :- monday(Day).
period([part(A, B), dash | T], First, Last, R) :- period([part(A, B) | T], First, Last, R).
period([part(A, B) | T], First + A - 1, math.min(First + B - 1, Last), R)
   :- period(T, First, Last, R) & Last - First > 20.

length([N, days(Each) | R], N * Each, R) :- .number(N).
length([N, dash, days(Each) | R], N * Each, R) :- .number(N).
length([a, days(Each) | R], Each, R).

// 5/6 is the 5th of June in London, and May 6th in Boston.
either_way(A, B, DayFirst, _, DayFirst)     :- .number(A) & .number(B) & (A > 12 | A == B).
either_way(A, B, _, MonthFirst, MonthFirst) :- .number(A) & .number(B) & B > 12.
either_way(A, B, DayFirst, MonthFirst, either([DayFirst, MonthFirst]))
   :- .number(A) & .number(B) & A <= 12 & B <= 12 & A \== B.

year(Y) :- .number(Y) & Y >= 2000 & Y < 2100.
monday(Today - W) :- today(Today) & weekday(Today, W).
this_month(Y, M)  :- today(Today) & date(Today, Y, M, _).

// ---- Words and tokens ----

token([A, B, C | R], Token, R) :- .concat(A, " ", B, " ", C, Words) & spelt(Words, Token).
token([A, B | R], Token, R)    :- .concat(A, " ", B, Words) & spelt(Words, Token).
token([N | R], N, R)           :- .number(N).
token(["-" | R], dash, R).
token(["/" | R], slash, R).
token([Word | R], Token, R)    :- spelt(Word, Token) | Token = word(Word).

// Only letters, digits, - and / are left by the time that the text is read as a list.
split(Text, Words)
   :- .lower_case(Text, Lower) &
      rewritten(Lower, [
         ["[àáâãäå]", "a"], ["[èéêë]", "e"], ["[ìíîï]", "i"], ["[òóôõöø]", "o"], ["[ùúûü]", "u"],
         ["['’\p{M}]", ""], ["€", " eur "], ["->|→", " to "], ["[–—]", "-"], ["&|\+", " and "],
         ["\d\d?(:\d\d ?([ap]m)?| ?am\b)", " "],              // times of day are not used
         ["(\d),(\d\d\d)", "$1$2"], ["(\d)\.(\d\d?)\.(\d)", "$1/$2/$3"],
         ["\b(one|round|check|pick|drop)-", "$1 "],
         ["\.\d+|[^a-z0-9/-]", " "], ["([a-z]+|[/-])", " \"$1\" "], ["0*(\d{1,9})\d*", " $1 "],
         ["^ +| +$", ""], [" +", ","], ["^(.*)$", "[$1]"]], List) &
      .term2string(Words, List).

rewritten(Text, [], Text).
rewritten(Text, [[Pattern, With] | Rules], Result)
   :- .replace(Text, Pattern, With, Next) & rewritten(Next, Rules, Result).
