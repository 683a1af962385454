// 100 more model-written requests, as in requests.asl.

request(fresh, "Looking for flights out of Amsterdam to Dubai on March 22nd", ["Amsterdam to Dubai", "22 Mar"]).
request(fresh, "can u get me to berlin from riga on fri", ["Riga to Berlin", "7 Jan"]).
request(fresh, "Hello, I would like to travel from Lisbon to Geneva on 9 February please.", ["Lisbon to Geneva", "9 Feb"]).
request(fresh, "BCN-CPH 17/06", ["Barcelona to Copenhagen", "17 Jun"]).
request(fresh, "What flights are there to Helsinki?", ["flying from"]).
request(fresh, "Chicago to San Francisco, departing Aug 3 returning Aug 12", ["Chicago to San Francisco", "3 Aug, 9 nights"]).
request(fresh, "I must be in Brussels the day after tomorrow, starting from Milan", ["Milan to Brussels", "3 Jan"]).
request(fresh, "plane to santiago", ["Santiago, Chile or"]).
request(fresh, "Rome to Munich on 7/8", ["7 Aug or", "8 Jul"]).
request(fresh, "flight to Barcelna from Oslo", ["mean Barcelona"]).
request(fresh, "Heading to Stockholm from Warsaw in 10 days", ["Warsaw to Stockholm", "11 Jan"]).
request(fresh, "price of a ticket, Tokyo to Singapore, 2 December", ["Tokyo to Singapore", "2 Dec"]).
request(fresh, "Edinburgh to Dublin on New Year's Eve", ["Edinburgh to Dublin", "31 Dec"]).
request(fresh, "my boss wants me in Frankfurt on Monday; I'm based in Porto", ["Porto to Frankfurt", "3 Jan"]).
request(fresh, "I'd like to visit Japan in April", ["flying from"]).
request(fresh, "flights to Nairobi", ["don’t know a place"]).
request(fresh, "Venice to Vienna 14.02.2000", ["Venice to Vienna", "14 Feb"]).
request(fresh, "Athens from Zurich on the fifteenth of June", ["Zürich to Athens", "15 Jun"]).
request(fresh, "need a return from Prague to Madrid, 4th-11th Oct", ["Prague to Madrid", "4 Oct, 7 nights"]).
request(fresh, "Show me what leaves Boston for London tomorrow evening", ["Boston to London", "2 Jan"]).
request(fresh, "any red-eye LAX to NYC on Sunday?", ["Los Angeles to New York", "2 Jan"]).
request(fresh, "Budapest → Paris, Thursday next week", ["Budapest to Paris", "6 Jan"]).
request(fresh, "take me to Germany", ["Berlin, Frankfurt or Munich"]).
request(fresh, "Istanbul to Berlin on Valentine's Day", ["Istanbul to Berlin", "14 Feb"]).
request(fresh, "Is it possible to fly Vilnius to Oslo on 31 April?", ["real date"]).
request(fresh, "direct flight manchester to athens 28 may, economy", ["Manchester to Athens", "28 May"]).
request(fresh, "leaving on the 9th from Dublin", ["Where are you going"]).
request(fresh, "Two tickets from Paris to Venice for March 11", ["Paris to Venice", "11 Mar"]).
request(fresh, "I want to go skiing", ["Where are you going"]).
request(fresh, "Kraków–Rome, out 6 Sept, back 13 Sept", ["Kraków to Rome", "6 Sep, 7 nights"]).

request(fresh, "Got any hotels in Copenhagen for the night of 18 March?", ["Hotel, Copenhagen", "18 Mar, 1 night"]).
request(fresh, "double room, Vienna, 2 nights, from Feb 25", ["Hotel, Vienna", "25 Feb, 2 nights"]).
request(fresh, "I need somewhere to stay in Boston", ["When"]).
request(fresh, "Madrid hotel Tuesday to Friday", ["Hotel, Madrid", "4 Jan, 3 nights"]).
request(fresh, "book a hotel for me in Oslo from the 10th until the 13th", ["Hotel, Oslo", "10 Jan, 3 nights"]).
request(fresh, "a nice 4 star hotel in Porto, 20-23 July", ["Hotel, Porto", "20 Jul, 3 nights"]).
request(fresh, "lodging in Dubai for two weeks beginning 1 November", ["Hotel, Dubai", "1 Nov, 14 nights"]).
request(fresh, "hotel tomorrow", ["Where are you going"]).
request(fresh, "Staying in Amsterdam 5 to 8 May, what have you got?", ["Hotel, Amsterdam", "5 May, 3 nights"]).
request(fresh, "a bed in Berlin on Saturday 15 January", ["how many nights"]).
request(fresh, "Find an apartment in Milan for a couple of nights from June 6", ["Hotel, Milan", "6 Jun, 2 nights"]).
request(fresh, "hotels in Spain", ["Barcelona, Madrid or"]).

request(fresh, "I want to rent a car in Lisbon 3-9 September", ["Car, Lisbon", "3 Sep, 6 "]).
request(fresh, "car at Munich airport tomorrow for 3 days", ["Car, Munich", "2 Jan, 3 "]).
request(fresh, "How much is car rental in Edinburgh?", ["When"]).
request(fresh, "small automatic to hire in Geneva, Feb 5 to Feb 12", ["Car, Geneva", "5 Feb, 7 "]).
request(fresh, "need a vehicle in Chicago on Wednesday", ["how many"]).
request(fresh, "Rental car for a week in San Francisco starting 12 Aug", ["Car, San Francisco", "12 Aug, 7 "]).

request(fresh, "flights and a hotel for Prague, from London, 17-19 March", ["Flight and hotel, London to Prague", "17 Mar, 2 nights"]).
request(fresh, "Package: Oslo to Athens, flight + hotel + car, 1 July, 10 nights", ["Flight, hotel and car, Oslo to Athens", "1 Jul, 10 nights"]).
request(fresh, "fly and drive, Dublin to Milan, June 5 to 12", ["Flight and car, Dublin to Milan", "5 Jun, 7 nights"]).
request(fresh, "Sort out a trip to Budapest", ["flying from"]).
request(fresh, "Paris to Rome on 8 April with 3 nights in a hotel", ["Flight and hotel, Paris to Rome", "8 Apr, 3 nights"]).

request(fresh, "Which weekend in October is cheapest for Berlin to Porto?", ["Berlin to Porto, any weekend", "1 Oct"]).
request(fresh, "best fare Madrid to New York in November", ["Madrid to New York, any day", "1 Nov"]).
request(fresh, "London to Dublin, early March, whichever day is cheapest", ["London to Dublin, any day", "1 Mar to Fri 10 Mar"]).
request(fresh, "second week of August, Vienna to Lisbon", ["Vienna to Lisbon, any day", "8 Aug"]).
request(fresh, "a cheap weekend in Riga", ["flying from"]).
request(fresh, "Helsinki to Rome sometime this month", ["Helsinki to Rome, any day", "31 Jan"]).
request(fresh, "cheapest hotel weekend in Venice in February", ["Hotel, Venice, any weekend", "1 Feb"]).
request(fresh, "Zurich to Boston, late December", ["Zürich to Boston, any day", "21 Dec"]).
request(fresh, "Warsaw to Paris in the spring", ["When"]).

request(fresh, "alert me if Oslo to Rome on 5 May goes below 90 eur", ["Oslo to Rome", "5 May", "under €90"]).
request(fresh, "track the fare from Paris to Tokyo for 1 October", ["Under what price"]).
request(searched, "let me know if it drops to 95", ["London to Lisbon", "under €95"]).
request(searched, "Notify me when it's less than €70.", ["under €70"]).
request(searched, "too expensive, watch it and tell me at 60", ["under €60"]).
request(searched, "give me a shout if the price goes under 100", ["I’ll tell you", "under €100"]).
request(fresh, "list my alerts", ["not watching any"]).
request(fresh, "turn off the price alerts", ["stopped watching"]).

request(searched, "how about Saturday?", ["London to Lisbon", "13 May"]).
request(searched, "change the destination to Madrid", ["London to Madrid", "10 May"]).
request(searched, "actually I'm leaving from Edinburgh", ["Edinburgh to Lisbon", "10 May"]).
request(searched, "two days earlier", ["London to Lisbon", "8 May"]).
request(searched, "try the following week", ["London to Lisbon", "17 May"]).
request(searched, "oops, 10 June not May", ["London to Lisbon", "10 Jun"]).
request(searched, "return on the 14th", ["London to Lisbon", "10 May, 4 nights"]).
request(searched, "make it a round trip", ["how many nights"]).
request(searched, "plus a car for 3 days", ["Flight and car", "10 May, 3 "]).
request(searched, "Barcelona instead", ["London to Barcelona", "10 May"]).
request(stay, "one more night", ["Hotel, Rome", "3 Mar, 3 nights"]).
request(stay, "could we arrive on the 4th?", ["Hotel, Rome", "4 Mar"]).
request(stay, "I also need flights from Berlin", ["Flight and hotel, Berlin to Rome", "3 Mar, 2 nights"]).
request(stay, "what about Milan", ["Hotel, Milan", "3 Mar, 2 nights"]).
request(to_ask, "from Vienna, on 3 Feb", ["Vienna to Oslo", "3 Feb"]).
request(to_ask, "Copenhagen I guess", ["When"]).

request(searched, "book it", ["€110. Shall I"]).
request(searched, "Option 2 looks good", ["€130. Shall I"]).
request(searched, "reserve the third", ["€135. Shall I"]).
request(searched, "I want the first flight", ["€110. Shall I"]).
request(searched, "why did you pick this?", ["I rank by"]).
request(fresh, "what have I booked so far?", ["no bookings"]).
request(fresh, "can I get a refund", ["can’t cancel"]).
request(searched, "forget it", ["start again"]).

request(fresh, "hey :)", ["Hello"]).
request(fresh, "help me", ["Try"]).
request(searched, "perfect, cheers", ["welcome"]).
request(fresh, "What's the weather like?", ["a flight, a hotel or a car?"]).
request(fresh, "ferry to Helsinki", ["only know flights"]).
request(fresh, "???", ["a flight, a hotel or a car?"]).
