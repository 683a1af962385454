belief stock(N: number) key none shared.
