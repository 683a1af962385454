// Renews the prices that are asked for most before they go stale, so that nobody waits for them.

{ include("knowledge.asl") }

belief demand(Query: term, Times: int) key Query forget_after 30min.

// Each provider is asked one thing at a time, the most wanted first.
desire renewed(Provider, Query)
    when demand(Query, Times) & Times >= 3 &
         query(Query, Kind, _) & sells(Provider, Kind) & not asked_lately(Provider, Query)
    priority Times
    conflicts renewed(Provider, _).

// A call that has been made is not worth abandoning for a more wanted one.
reconsider bold.

// The pause leaves nearly all of a provider's `rate` in tenet.toml to people who are waiting.
+!renewed(Provider, Query) : source(Query, Provider)
   <- .wait(2s);
      if (not asked_lately(Provider, Query)) { !ask(Provider, learn_prices(Query)) }.

@[atomic] +!count(Query) : demand(Query, Times) <- +demand(Query, Times + 1).
@[atomic] +!count(Query) <- +demand(Query, 1).
