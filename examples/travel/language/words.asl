// words(Token, Spellings). The longest spelling wins, and none has more than three words.

words(kind(flight), ["flight", "flights", "fly", "flying", "plane", "airfare", "fare", "fares",
                     "ticket", "tickets", "seat"]).
words(kind(hotel),  ["hotel", "hotels", "room", "rooms", "accommodation", "hostel", "bed",
                     "place to stay", "somewhere to stay", "somewhere to sleep", "lodging",
                     "can i stay", "can we stay", "where to stay", "b and b", "bnb", "guesthouse",
                     "apartment", "motel", "staying in"]).
words(kind(car),    ["car", "cars", "rental", "vehicle", "suv", "wheels", "drive", "to hire", "to rent"]).
words(act(unsold),  ["train", "trains", "bus", "coach", "ferry", "cruise", "taxi"]).
words(travel,       ["trip", "travel", "holiday", "vacation", "getaway", "get away"]).

words(act(hello),    ["hi", "hello", "hey", "hiya", "good morning", "good afternoon", "good evening"]).
words(act(thanks),   ["thanks", "thank you", "thx", "cheers", "bye", "goodbye"]).
words(act(help),     ["help", "what can you", "how does this", "who are you"]).
words(act(yes),      ["yes", "yep", "yeah", "y", "ok", "okay", "sure", "confirm", "go ahead", "do it"]).
words(act(no),       ["no", "nope", "n", "not", "dont", "stop", "wait", "never", "cancel", "no thanks"]).
words(act(book),     ["book", "reserve", "buy", "ill take", "take the", "go with"]).
words(act(why),      ["why", "explain", "how come"]).
words(act(watch),    ["tell me if", "tell me when", "let me know", "alert", "notify", "watch", "ping me",
                      "keep an eye", "track", "warn me", "message me", "monitor"]).
words(act(unwatch),  ["stop watching", "stop tracking", "unwatch", "cancel the alert", "cancel my alert",
                      "cancel my alerts", "no more alerts", "stop the alert", "stop the alerts",
                      "turn off"]).
words(act(watches),  ["my alerts", "my watches", "you watching", "you tracking"]).
words(act(bookings), ["my bookings", "my booking", "my trips", "my reservations", "have i booked",
                      "did i book", "my itinerary"]).
words(act(unbook),   ["cancel my", "refund"]).
words(act(reset),    ["start over", "start again", "reset", "never mind", "nevermind", "forget it",
                      "forget that", "new search"]).

words(from,       ["from", "out of", "leaving from", "departing from", "im in", "i am in", "live in",
                   "based in"]).
words(to,         ["to", "into", "towards", "visit", "visiting", "destination"]).
words(in,         ["in", "at", "near", "around", "during"]).
words(leaving,    ["leaving", "leave", "departing", "depart", "starting", "check in", "checking in",
                   "pick up", "arriving"]).
words(back,       ["back", "return", "returning", "check out", "checking out", "drop off",
                   "drop it off", "coming home", "flying home", "fly home", "home on"]).
words(until,      ["until", "till", "til", "through", "thru"]).
words(between,    ["between"]).
words(and,        ["and"]).
words(under,      ["under", "below", "less than", "cheaper than", "at most", "max", "up to", "budget",
                   "drops to", "falls to", "no more than", "beneath", "hits", "reaches"]).
words(euros,      ["euro", "euros", "eur"]).
words(also,       ["also", "too", "as well", "add", "plus"]).
words(only,       ["only", "just"]).
words(instead,    ["instead", "make that", "make it", "actually", "rather", "change", "i meant",
                   "what about", "how about", "switch"]).
words(without,    ["without", "skip", "drop the", "remove", "forget the", "dont need"]).
words(swap,       ["other way", "opposite direction", "reverse", "swap"]).
words(one_way,    ["one way", "oneway", "single"]).
words(round_trip, ["round trip", "roundtrip", "and back again"]).

words(days_ahead(0), ["today", "tonight", "this evening", "asap"]).
words(days_ahead(1), ["tomorrow", "tmrw", "tmr", "tomorow"]).
words(days_ahead(2), ["day after tomorrow"]).
words(this,          ["this", "coming"]).
words(next,          ["next"]).
words(following,     ["following"]).
words(night_of,      ["night of"]).
words(last,          ["last", "final"]).
words(shift(1),      ["later", "after"]).
words(shift(-1),     ["earlier", "before", "sooner"]).
words(stretch(1),    ["longer", "more", "extra"]).
words(stretch(-1),   ["shorter", "fewer", "less"]).
words(days(1),       ["day", "days", "night", "nights"]).
words(days(7),       ["week", "weeks"]).
words(days(14),      ["fortnight"]).
words(weekend,       ["weekend", "weekends"]).
words(month,         ["month"]).
words(part(1, 10),   ["early", "beginning", "start of"]).
words(part(11, 20),  ["mid", "middle"]).
words(part(21, 31),  ["late", "end of"]).
words(th,            ["st", "nd", "rd", "th"]).
words(clock,         ["pm", "oclock"]).
words(people,        ["people", "adults", "persons", "passengers", "guests", "of us"]).
words(option,        ["option", "number", "offer"]).
words(a,             ["a", "an"]).
words(holiday(2, 14),  ["valentines", "valentines day"]).
words(holiday(12, 24), ["christmas eve"]).
words(holiday(12, 25), ["christmas", "christmas day", "xmas"]).
words(holiday(12, 31), ["new years eve", "new years", "new year"]).

words(weekday(0), ["monday", "mon"]).
words(weekday(1), ["tuesday", "tue", "tues"]).
words(weekday(2), ["wednesday", "wed", "weds"]).
words(weekday(3), ["thursday", "thu", "thur", "thurs"]).
words(weekday(4), ["friday", "fri"]).
words(weekday(5), ["saturday", "sat"]).
words(weekday(6), ["sunday", "sun"]).

words(month(1), ["january", "jan"]).    words(month(7),  ["july", "jul"]).
words(month(2), ["february", "feb"]).   words(month(8),  ["august", "aug"]).
words(month(3), ["march", "mar"]).      words(month(9),  ["september", "sep", "sept"]).
words(month(4), ["april", "apr"]).      words(month(10), ["october", "oct"]).
words(month(5), ["may"]).               words(month(11), ["november", "nov"]).
words(month(6), ["june", "jun"]).       words(month(12), ["december", "dec"]).

words(1, ["one"]).                      words(6,  ["six"]).
words(2, ["two", "a couple"]).          words(7,  ["seven"]).
words(3, ["three", "a few"]).           words(8,  ["eight"]).
words(4, ["four"]).                     words(9,  ["nine"]).
words(5, ["five"]).                     words(10, ["ten"]).

words(rank(I + 1), [Word])
   :- .nth(I, ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
               "tenth", "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth",
               "seventeenth", "eighteenth", "nineteenth", "twentieth"], Word).
words(rank(30), ["thirtieth"]).
words(20, ["twenty"]).                  words(30, ["thirty"]).

// These mean nothing here, but must not be taken for the name of a place.
words(filler, ["the", "of", "on", "for", "i", "me", "my", "we", "us", "it", "that", "is", "be", "please",
               "may i", "go", "get", "see", "find", "stay", "spend", "rent", "hire", "have", "know",
               "look", "check", "come", "head", "do", "make", "take", "plan", "there", "here", "now",
               "somewhere", "anywhere", "town", "city", "centre", "center", "airport", "morning",
               "afternoon", "evening", "about", "price", "cheap", "cheapest", "long", "you", "some",
               "this one", "that one", "cheapest one", "time", "total", "advance"]).
