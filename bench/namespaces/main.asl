// One module included under eight names, and n transfers between the copies.
{ include("account.asl", cash) }
{ include("account.asl", bank) }
{ include("account.asl", wages) }
{ include("account.asl", rent) }
{ include("account.asl", tax) }
{ include("account.asl", stock) }
{ include("account.asl", sales) }
{ include("account.asl", loans) }

accounts([cash, bank, wages, rent, tax, stock, sales, loans]).
!start.

+!start : n(N) <- !transfer(N, 1).

+!transfer(0, H) : accounts(Accounts)
   <- for (.member(A, Accounts)) { ?A::statement(_, E); +audit::entries(A, E); }
      .findall(E, audit::entries(_, E), Es);
      .print("hash ", H, " entries ", math.sum(Es));
      .stopMAS.
+!transfer(I, H) : accounts(Accounts)
   <- .nth(H mod 8, Accounts, From);
      .nth((H div 8 + I) mod 8, Accounts, To);
      !From::withdraw(H mod 300, Paid);
      !To::deposit(Paid);
      if (bank::covers(2000)) { !bank::withdraw(100, Levy); !tax::deposit(Levy); }
      ?To::statement(Balance, _);
      !transfer(I - 1, (H * 31 + Balance) mod 1000003).
