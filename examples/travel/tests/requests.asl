// 100 model-written requests: request(Context, Text, PartsOfTheRightReply).
// The right reply restates the whole request, or asks the one thing that it leaves open.
// Today is Saturday, 1 January 2000.

context(fresh,    []).
context(searched, ["flight from London to Lisbon on Wednesday 10 May"]).
context(stay,     ["hotel in Rome from 3 March for 2 nights"]).
context(to_ask,   ["I want to fly to Oslo"]).

request(fresh, "I need to get from Berlin to Madrid on the 12th of March", ["Berlin to Madrid", "12 Mar"]).
request(fresh, "any flights dublin - amsterdam tomorrow?", ["Dublin to Amsterdam", "2 Jan"]).
request(fresh, "Could you find me a plane ticket to Tokyo?", ["flying from"]).
request(fresh, "LHR to JFK Feb 14", ["London to New York", "14 Feb"]).
request(fresh, "Hi there! Looking to fly Vienna to Athens on June 3rd, back on the 10th", ["Vienna to Athens", "3 Jun, 7 nights"]).
request(fresh, "what's the cheapest way to get to Prague from Oslo next month", ["Oslo to Prague", "1 Feb to Tue 29 Feb"]).
request(fresh, "one-way, Warsaw → Milan, 2000-04-18", ["Warsaw to Milan", "18 Apr"]).
request(fresh, "I'm in Manchester and have to be in Zürich on Tuesday", ["Manchester to Zürich", "4 Jan"]).
request(fresh, "round trip boston chicago march 6-9", ["Boston to Chicago", "6 Mar, 3 nights"]).
request(fresh, "FLIGHTS FROM PARIS TO ROME ON 25/03", ["Paris to Rome", "25 Mar"]).
request(fresh, "fly me to the moon", ["don’t know a place"]).
request(fresh, "Need a seat on something leaving Helsinki for Stockholm this Thursday", ["Helsinki to Stockholm", "6 Jan"]).
request(fresh, "barcelona from brussels, april 2nd", ["Brussels to Barcelona", "2 Apr"]).
request(fresh, "how much is it to fly from Riga to Vilnius in two weeks?", ["Riga to Vilnius", "15 Jan"]).
request(fresh, "My sister is getting married in Edinburgh on 8 July, I'd be flying out of Geneva", ["Geneva to Edinburgh", "8 Jul"]).
request(fresh, "flight to portland", ["Portland, Oregon or Portland, Maine"]).
request(fresh, "Madrid to Lisbon 3/4", ["3 Apr or", "4 Mar"]).
request(fresh, "i wanna go to amsterdm", ["mean Amsterdam"]).
request(fresh, "Copenhagen to Istanbul, leaving Friday and coming home Monday", ["Copenhagen to Istanbul", "7 Jan, 3 nights"]).
request(fresh, "Is there anything from San Francisco to Los Angeles tonight", ["San Francisco to Los Angeles", "1 Jan"]).
request(fresh, "book me a flight from Porto to Paris on the 20th", ["Porto to Paris", "20 Jan"]).
request(fresh, "return ticket Munich to Dubai, 1 Nov", ["how many nights"]).
request(fresh, "We'd love to see Italy this summer", ["Milan, Rome or Venice"]).
request(fresh, "Frankfurt > Singapore Sept 9", ["Frankfurt to Singapore", "9 Sep"]).
request(fresh, "get me home to Kraków from London for Christmas", ["London to Kraków", "25 Dec"]).
request(fresh, "flights between Budapest and Berlin on the twenty-first of May", ["Budapest to Berlin", "21 May"]).
request(fresh, "Morning flight Oslo to London, Jan 17, around 8am", ["Oslo to London", "17 Jan"]).
request(fresh, "2 adults, Dublin to Venice, 10-17 August", ["Dublin to Venice", "10 Aug, 7 nights"]).
request(fresh, "I have a conference in Vienna", ["flying from"]).
request(fresh, "from new york", ["Where are you going"]).

request(fresh, "hotel in Barcelona for three nights from 4 May", ["Hotel, Barcelona", "4 May, 3 nights"]).
request(fresh, "Where can I stay in Prague this Friday?", ["how many nights"]).
request(fresh, "I need a room tonight in Munich, just the one night", ["Hotel, Munich", "1 Jan, 1 night"]).
request(fresh, "accommodation Athens June 10 to June 17", ["Hotel, Athens", "10 Jun, 7 nights"]).
request(fresh, "Find somewhere to sleep near Geneva airport", ["When"]).
request(fresh, "checking in 2 Feb, checking out 5 Feb, any hotel in Warsaw", ["Hotel, Warsaw", "2 Feb, 3 nights"]).
request(fresh, "a week in a Lisbon hotel starting March 20", ["Hotel, Lisbon", "20 Mar, 7 nights"]).
request(fresh, "cheap hostel pls", ["Where are you going"]).
request(fresh, "Paris hotels next weekend", ["Hotel, Paris", "2 nights"]).
request(fresh, "Do you have a B&B in Edinburgh for 12-14 April?", ["Hotel, Edinburgh", "12 Apr, 2 nights"]).
request(fresh, "4-night hotel stay, Istanbul, arriving October 9", ["Hotel, Istanbul", "9 Oct, 4 nights"]).
request(fresh, "hotel in Springfield", ["don’t know a place"]).

request(fresh, "rent a car in Milan from Monday to Thursday", ["Car, Milan", "3 Jan, 3 "]).
request(fresh, "car hire Porto 5 days from 1 July", ["Car, Porto", "1 Jul, 5 "]).
request(fresh, "I'll need wheels when I land in LA", ["When"]).
request(fresh, "Can I pick up an SUV at Dublin airport on 9 June and drop it off on 12 June?", ["Car, Dublin", "9 Jun, 3 "]).
request(fresh, "rental car", ["Where are you going"]).
request(fresh, "looking to hire a car for a fortnight in Athens, from August 1st", ["Car, Athens", "1 Aug, 14 "]).

request(fresh, "flight and hotel, London to Venice, 11 to 14 February", ["Flight and hotel, London to Venice", "11 Feb, 3 nights"]).
request(fresh, "Plan a trip from Berlin to Lisbon with hotel and car, May 5 for a week", ["Flight, hotel and car, Berlin to Lisbon", "5 May, 7 nights"]).
request(fresh, "I want flights plus a place to stay in Tokyo", ["flying from"]).
request(fresh, "Fly Oslo-Madrid on 3 April, stay 4 nights, need a room too", ["Flight and hotel, Oslo to Madrid", "3 Apr, 4 nights"]).
request(fresh, "organise a holiday for me", ["Where are you going"]).

request(fresh, "cheapest weekend in May, London to Rome", ["London to Rome, any weekend", "1 May"]).
request(fresh, "When is it cheapest to fly from Paris to Athens in September?", ["Paris to Athens, any day", "1 Sep"]).
request(fresh, "a weekend getaway to Budapest from Milan sometime in March", ["Milan to Budapest, any weekend", "1 Mar"]).
request(fresh, "Amsterdam to Boston, mid-October, flexible on dates", ["Amsterdam to Boston, any day", "11 Oct"]).
request(fresh, "any day next week from Vienna to Riga", ["Vienna to Riga, any day", "3 Jan"]).
request(fresh, "first weekend of June Brussels to Porto", ["Brussels to Porto, any weekend", "1 Jun to Wed 7 Jun"]).
request(fresh, "last weekend in April, Dublin to Paris", ["Dublin to Paris, any weekend", "24 Apr"]).
request(fresh, "somewhere warm in February", ["Where are you going"]).
request(fresh, "end of July, Stockholm to Barcelona", ["Stockholm to Barcelona, any day", "21 Jul"]).

request(fresh, "Let me know when London to New York on 4 July drops below €300", ["London to New York", "4 Jul", "under €300"]).
request(fresh, "set a price alert for Berlin to Rome on 2 June", ["Under what price"]).
request(searched, "tell me if it falls under 120", ["London to Lisbon", "under €120"]).
request(searched, "ping me if that gets cheaper than 80 euros", ["under €80"]).
request(searched, "can you keep an eye on this for me?", ["Under what price"]).
request(searched, "I'd buy at 75, notify me", ["under €75"]).
request(fresh, "what are you watching for me", ["not watching any"]).
request(fresh, "please stop tracking prices", ["stopped watching"]).

request(searched, "make that Friday", ["London to Lisbon", "12 May"]).
request(searched, "sorry, I meant Porto", ["London to Porto", "10 May"]).
request(searched, "what about from Manchester?", ["Manchester to Lisbon", "10 May"]).
request(searched, "a day later", ["London to Lisbon", "11 May"]).
request(searched, "Can we do the 17th instead", ["London to Lisbon", "17 May"]).
request(searched, "and coming back on Sunday", ["London to Lisbon", "10 May, 4 nights"]).
request(searched, "I'll need a hotel as well", ["how many nights"]).
request(searched, "no, June", ["London to Lisbon", "Jun"]).
request(searched, "not Wednesday, Thursday", ["London to Lisbon", "11 May"]).
request(searched, "other way round", ["Lisbon to London", "10 May"]).
request(stay, "make it 5 nights", ["Hotel, Rome", "3 Mar, 5 nights"]).
request(stay, "add a car", ["Hotel and car, Rome", "3 Mar, 2 nights"]).
request(stay, "same thing in Venice", ["Hotel, Venice", "3 Mar, 2 nights"]).
request(stay, "we're staying until the 8th now", ["Hotel, Rome", "3 Mar, 5 nights"]).
request(to_ask, "Gatwick", ["When"]).
request(to_ask, "I live in Berlin, and it's for next Wednesday", ["Berlin to Oslo", "5 Jan"]).

request(searched, "book the cheapest", ["€110. Shall I"]).
request(searched, "I'll take the second one please", ["€130. Shall I"]).
request(searched, "number 3", ["€135. Shall I"]).
request(searched, "great, let's go with that", ["€110. Shall I"]).
request(searched, "why is that one on top?", ["I rank by"]).
request(fresh, "show me my bookings", ["no bookings"]).
request(fresh, "I want to cancel my hotel", ["can’t cancel"]).
request(searched, "scrap that, let's start over", ["start again"]).

request(fresh, "good evening", ["Hello"]).
request(fresh, "what can you do?", ["Try"]).
request(searched, "thanks a lot!", ["welcome"]).
request(fresh, "asdf qwerty", ["a flight, a hotel or a car?"]).
request(fresh, "Do I need a visa?", ["a flight, a hotel or a car?"]).
request(fresh, "is there a train from Paris to Brussels", ["flight"]).
