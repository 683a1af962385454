/* examples/verify/contract-net. Time passes only when nothing else can happen. */

chan bids = [3] of { byte, byte };
chan verdicts[3] = [2] of { bool };
byte seconds;
bool reserved[3], won[3];

proctype clock() {
    do
    :: timeout && seconds < 2 -> seconds++
    :: seconds == 2 -> break
    od
}

proctype manager() {
    byte price[3], who, offer, best;
    do
    :: bids ? who, offer -> price[who] = offer
    :: seconds == 2 -> break
    od;
    for (who : 0 .. 2) {
        if
        :: price[who] > 0 && (price[best] == 0 || price[who] < price[best]) -> best = who
        :: else
        fi
    }
    for (who : 0 .. 2) {
        if
        :: price[who] > 0 -> verdicts[who] ! who == best
        :: else
        fi
    }
end:
    do
    :: bids ? who, offer
#ifdef MENDED
       -> verdicts[who] ! false
#endif
    od
}

proctype contractor(byte me) {
    byte delay, price;
    if :: delay = 1 :: delay = 2 fi;
    seconds >= delay;
    if :: price = 10 :: price = 20 fi;
    reserved[me] = true;
    bids ! me, price;
end:
    do
    :: verdicts[me] ? won[me] -> reserved[me] = false
    od
}

init {
    atomic { run clock(); run manager(); run contractor(0); run contractor(1); run contractor(2) }
}

ltl released { [] (reserved[0] -> <> !reserved[0]) }
ltl one_winner { [] !(won[0] && won[1]) }
ltl some_winner { <> (won[0] || won[1] || won[2]) }
