// city(Code, Name, WhatPeopleCallIt). A name that fits several makes the agent ask which.

city(ams, "Amsterdam",  ["amsterdam", "ams", "schiphol", "netherlands", "holland"]).
city(ath, "Athens",     ["athens", "ath", "greece"]).
city(bcn, "Barcelona",  ["barcelona", "bcn", "barca", "spain"]).
city(ber, "Berlin",     ["berlin", "ber", "germany"]).
city(bos, "Boston",     ["boston", "bos", "usa"]).
city(bru, "Brussels",   ["brussels", "bruxelles", "bru", "belgium"]).
city(bud, "Budapest",   ["budapest", "hungary"]).
city(chi, "Chicago",    ["chicago", "ord", "usa"]).
city(cph, "Copenhagen", ["copenhagen", "cph", "denmark"]).
city(dub, "Dublin",     ["dublin", "dub", "ireland"]).
city(dxb, "Dubai",      ["dubai", "dxb"]).
city(edi, "Edinburgh",  ["edinburgh", "edi", "scotland", "uk"]).
city(fra, "Frankfurt",  ["frankfurt", "fra", "germany"]).
city(gva, "Geneva",     ["geneva", "geneve", "gva", "switzerland"]).
city(hel, "Helsinki",   ["helsinki", "hel", "finland"]).
city(ist, "Istanbul",   ["istanbul", "ist", "turkey"]).
city(krk, "Kraków",     ["krakow", "cracow", "krk", "poland"]).
city(lax, "Los Angeles", ["los angeles", "la", "lax", "california", "usa"]).
city(lis, "Lisbon",     ["lisbon", "lisboa", "lis", "portugal"]).
city(lon, "London",     ["london", "lon", "lhr", "lgw", "heathrow", "gatwick", "england", "uk"]).
city(mad, "Madrid",     ["madrid", "mad", "spain"]).
city(man, "Manchester", ["manchester", "england", "uk"]).
city(mil, "Milan",      ["milan", "milano", "mxp", "italy"]).
city(muc, "Munich",     ["munich", "munchen", "muc", "germany"]).
city(nyc, "New York",   ["new york", "new york city", "nyc", "ny", "jfk", "usa"]).
city(opo, "Porto",      ["porto", "oporto", "opo", "portugal"]).
city(osl, "Oslo",       ["oslo", "osl", "norway"]).
city(par, "Paris",      ["paris", "cdg", "orly", "france"]).
city(pdx, "Portland, Oregon", ["portland", "portland oregon", "oregon", "pdx"]).
city(prg, "Prague",     ["prague", "praha", "prg", "czechia"]).
city(pwm, "Portland, Maine", ["portland", "portland maine", "maine", "pwm"]).
city(rix, "Riga",       ["riga", "rix", "latvia"]).
city(rom, "Rome",       ["rome", "roma", "fco", "italy"]).
city(scl, "Santiago, Chile", ["santiago", "santiago chile", "santiago de chile", "chile", "scl"]).
city(scq, "Santiago de Compostela", ["santiago", "santiago de compostela", "compostela", "spain"]).
city(sfo, "San Francisco", ["san francisco", "sf", "sfo", "california", "usa"]).
city(sin, "Singapore",  ["singapore"]).
city(sto, "Stockholm",  ["stockholm", "arn", "sweden"]).
city(tyo, "Tokyo",      ["tokyo", "hnd", "nrt", "japan"]).
city(vce, "Venice",     ["venice", "venezia", "vce", "italy"]).
city(vie, "Vienna",     ["vienna", "wien", "vie", "austria"]).
city(vno, "Vilnius",    ["vilnius", "vno", "lithuania"]).
city(waw, "Warsaw",     ["warsaw", "waw", "poland"]).
city(zrh, "Zürich",     ["zurich", "zrh", "switzerland"]).

place(Name, Place)
   :- .findall(city(Code), city(Code, _, Names) & .member(Name, Names), Cities) &
      (Cities = [Place] | Cities = [_, _ | _] & Place = either(Cities)).

// One letter too many, too few, wrong or out of order.
misspelt(Word, either(Cities))
   :- .length(Word) >= 5 & .length(Word) <= 20 & .nth(0, Word, Initial) &
      .setof(city(Code), city(Code, _, [Name | _]) & .prefix(Initial, Name) &
                         shortened(Word, Common) & shortened(Name, Common), Cities) &
      Cities \== [].

shortened(Word, Word).
shortened(Word, Shorter) :- .range(I, 1, .length(Word) - 1) & .delete(I, Word, Shorter).
