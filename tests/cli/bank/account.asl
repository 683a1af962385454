// Passes money around, takes deposits and calls a service, and keeps the books that would show
// anything lost or done twice.
belief deposit(Id: int, Amount: int).
belief closing(Really: bool).
belief calls(Account: atom, Count: int) key Account shared.

action charge(Account: atom, N: int) via http(post, counter, "/charge/{Account}/{N}").
action touch(Account: atom, N: int) via http(put, counter, "/touch/{Account}/{N}") idempotent.

balance(1000).
starts(0).

!start.
+!start : starts(N) <- -+starts(N + 1); !pay(1) |&| !call(1); +closed.

@[atomic] +!credit(Amount) : balance(B) <- -+balance(B + Amount).

+!pay(_) : closing(_).
+!pay(N)
   <- .concat("account", math.floor(math.random(4)) + 1, Name);
      .term2string(Payee, Name);
      Amount = math.floor(math.random(100));
      !credit(-Amount);
      if (not sent(Payee, _)) { +sent(Payee, 0) };
      -sent(Payee, Sent);
      +sent(Payee, Sent + 1);
      .my_name(Me);
      .send(Payee, achieve, receive(Me, Sent + 1, Amount));
      .wait(math.random(6));
      !pay(N + 1).

@[atomic] +!receive(Payer, N, Amount)
   <- if (not received(Payer, _)) { +received(Payer, 0) };
      -received(Payer, Before);
      if (N \== Before + 1) { +out_of_order(Payer, Before, N) };
      +received(Payer, N);
      !credit(Amount).

@[atomic] +deposit(Id, Amount)
   <- .abolish(deposit(Id, Amount));
      if (took(Id, _)) { +took_twice(Id) };
      +took(Id, Amount);
      !credit(Amount).

+!call(_) : closing(_).
+!call(N) : .my_name(Me) <- !charge(Me, N); touch(Me, N); +calls(Me, N); !call(N + 1).

+!charge(Me, N) <- charge(Me, N).
-!charge(_, N)[error(outcome_unknown)] <- +unknown(N).
