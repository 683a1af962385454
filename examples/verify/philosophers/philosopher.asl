// Takes its first fork, then its second, eats, and starts again.

!dine.

+!dine : forks(First, Second)
   <- .send(First, signal, want);
      .wait(has(First));
      .send(Second, signal, want);
      .wait(has(Second));
      !eat;
      .abolish(has(_));
      .send([First, Second], signal, put_down);
      !dine.

+!eat.
