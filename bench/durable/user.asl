+account(K) <- +balance(K * 10); +seen(system.time).
