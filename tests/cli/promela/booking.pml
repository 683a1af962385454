/* examples/verify/booking. The hotel has an intention for each guest. Room 0 is none. */

chan to_guest[3] = [1] of { byte };
bool asks[3];
bool is_free[3] = true;
byte staying[3];

#define some_room (is_free[1] -> 1 : (is_free[2] -> 2 : 0))

proctype book(byte guest) {
    byte room;
    do
#ifdef MENDED
    :: atomic { asks[guest] -> asks[guest] = false; room = some_room; is_free[room] = false };
       to_guest[guest] ! room
#else
    :: atomic { asks[guest] -> asks[guest] = false; room = some_room };
       to_guest[guest] ! room;
       is_free[room] = false
#endif
    od
}

proctype visit(byte me) {
    byte room;
    do
    :: asks[me] = true;
       to_guest[me] ? room;
       if
       :: room != 0 -> staying[me] = room; staying[me] = 0; is_free[room] = true
       :: else
       fi
    od
}

init {
    atomic { run book(0); run book(1); run book(2); run visit(0); run visit(1); run visit(2) }
}

ltl alone { [] !(staying[0] != 0 && staying[0] == staying[1]) }
ltl housed { [] <> (staying[0] != 0) }
