// It holds one item. Each waiter must find its condition still true when it goes on.
+!put(Item) <- .wait(not item(_)); +item(Item).
+!get(Item) <- .wait(item(Item)); -item(Item).
