belief stock(N: int) key none shared.
