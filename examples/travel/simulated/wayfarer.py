"""Wayfarer, a simulated agency for flights and cars: francs, rows as arrays, POSTs and offsets."""

from typing import Any

from simulator import Fields, Provider, Search

PAGE = 4

provider = Provider("wayfarer", euro_rate=1.05, latency=5)


def search(f: Fields) -> Search:
    return Search(f["kind"], tuple(f["places"]), f["date"], f["days"])


@provider.route("POST", "/rpc/list")
def articles(f: Fields) -> Any:
    return {"result": {"rows": [[s.id, s.name, s.detail]
                                for s in provider.services(f["kind"], tuple(f["places"]))]}}


@provider.route("POST", "/rpc/search")
def tariffs(f: Fields) -> Any:
    prices = provider.prices(search(f))
    return {"result": {"rows": prices[f["offset"]:f["offset"] + PAGE], "total": len(prices)}}


@provider.route("POST", "/rpc/commit", books=True)
def commit(f: Fields) -> Any:
    return {"result": {"voucher": provider.book(f["token"], search(f), f["id"], f["francs"])}}


@provider.route("POST", "/rpc/rollback")
def rollback(f: Fields) -> Any:
    provider.cancel(f["token"])
    return {"result": {}}


provider.serve()
