latest(0).
@r[atomic]
+rumour(R,topic(T))[source(From)] : latest(L) & R > L & friends(Fs) <-
   -+latest(R); .abolish(rumour(R-2,_));
   for (.member(F,Fs)) { .send(F,tell,rumour(R,topic(T))); }
   .my_name(Me); .term2string(Me,Name);
   .send(main,tell,heard(R,T + .length(Name))).
+rumour(_,_).
