/* examples/verify/philosophers. Forks and philosophers are numbered from 0. */

mtype = { want, put_down };
chan to_fork[3] = [4] of { mtype, byte };
chan to_philosopher[3] = [1] of { byte };
bool eating[3];

proctype fork(byte me) {
    bool used, has_next;
    byte who, next;
end:
    do
    :: to_fork[me] ? want, who ->
        if
        :: !used -> used = true; to_philosopher[who] ! me
        :: else -> has_next = true; next = who
        fi
    :: to_fork[me] ? put_down, _ ->
        if
        :: has_next -> has_next = false; to_philosopher[next] ! me
        :: else -> used = false
        fi
    od
}

proctype philosopher(byte me, first, second) {
    do
    :: to_fork[first] ! want, me;
       to_philosopher[me] ? _;
       to_fork[second] ! want, me;
       to_philosopher[me] ? _;
       eating[me] = true;
       eating[me] = false;
       to_fork[first] ! put_down, me;
       to_fork[second] ! put_down, me
    od
}

init {
    atomic {
        run fork(0); run fork(1); run fork(2);
        run philosopher(0, 0, 1);
        run philosopher(1, 1, 2);
#ifdef MENDED
        run philosopher(2, 0, 2)
#else
        run philosopher(2, 2, 0)
#endif
    }
}

ltl apart { [] !(eating[0] && eating[1]) }
ltl fed { [] <> eating[2] }
