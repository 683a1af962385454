price(1)[k]. price(2). stock(a). stock(b). delay(0). heard(x)[source(ann)]. ns::kept(1).
double(X, Y) :- Y = 2 * X.

+?computed(42).
