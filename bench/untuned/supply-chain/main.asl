served(0).
!week(1).
+!week(W) : n(N) & W > N <-
   .send([retailer,wholesaler,distributor,factory],askOne,cost(_),Answers);
   .findall(C,.member(cost(C),Answers),Cs); ?served(S);
   .print("served ",S," cost ",math.sum(Cs)); .stopMAS.
+!week(W) <- .send(retailer,tell,order(W,4 + (W*W) mod 9)).
+delivery(W,Q)[source(A)] : served(S) <- -delivery(W,Q)[source(A)]; -+served(S+Q); !week(W+1).
