!go.
@careful[while(safe)] +!go <- .print("WRONG").
-!go[error(E)] <- .print(E).  // expect: while_failed
