action price(Item: atom, out Cents: int) ensures priced(Item, Cents).
+!script::price(tea, 300).
+!script::price(jam, cheap).
!main.
+!main <- price(tea, C); ?priced(tea, C); .print(C);  // expect: 300
          price(jam, _).
-!main[error(E), error_msg(Text)] : .substring("Cents", Text) & not priced(jam, _)
   <- .print(E).                                      // expect: wrong_type
