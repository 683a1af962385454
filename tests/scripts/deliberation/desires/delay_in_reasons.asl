derive slow(S) when service(S) & ((ms(S, M) & M > 5) for 1s).
desire calm when service(api) maintain quiet for 1s.
service(api). ms(api, 9). quiet.
!main.
+!main <- .wait(2s); for (.member(Term, [slow(api), calm]) & .why(Term, Why)) { .print(Why) }.
// expect: derived from service(api) & (ms(S, M) & M > 5) for 1s (of api)
// expect: dormant: quiet for 1s holds
