// Passes money to the others for ever, and keeps the books that would show anything lost, done twice
// or out of order. A printed line leaves only after its commit, so one that is printed twice has
// been committed by two nodes.
belief closing(Really: bool).
belief tickets(Office: atom, Count: int) key Office shared.
desire deposit(Id, Amount).

tickets(main, 0).
balance(1000).
drawn(0).

!start.
+!start <- !pay(1) |&| !draw; +closed.

@[atomic] +!credit(Amount) : balance(B) <- -+balance(B + Amount).

+!pay(_) : closing(_).
+!pay(Step)
   <- .concat("trader", math.floor(math.random(12)) + 1, Name);
      .term2string(Payee, Name);
      // Several at once, so that there is an order to keep.
      for (.range(_, 1, 3)) { !transfer(Payee, math.floor(math.random(100))) };
      .print("step ", Step);
      .wait(math.random(200));
      !pay(Step + 1).

+!transfer(Payee, Amount) : .my_name(Me)
   <- !credit(-Amount);
      if (not sent(Payee, _)) { +sent(Payee, 0) };
      -sent(Payee, Sent);
      +sent(Payee, Sent + 1);
      .send(Payee, achieve, receive(Me, Sent + 1, Amount)).

@[atomic] +!receive(Payer, N, Amount)
   <- if (not received(Payer, _)) { +received(Payer, 0) };
      -received(Payer, Before);
      if (N \== Before + 1) { +out_of_order(Payer, Before, N) };
      +received(Payer, N);
      !credit(Amount).

@[atomic] +!deposit(Id, Amount)
   <- if (took(Id, _)) { +took_twice(Id) };
      +took(Id, Amount);
      !credit(Amount).

+!draw : closing(_).
+!draw <- !draw_ticket; .wait(math.random(2000)); !draw.

+!draw_ticket : tickets(main, N)
   <- .swap(tickets(main, N), tickets(main, N + 1));
      ?drawn(Drawn);
      -+drawn(Drawn + 1).
-!draw_ticket.
