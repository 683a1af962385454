"""Puffin, a simulated airline: pence, nested objects, numbered pages."""

import math
from typing import Any

from simulator import Fields, Provider, Search

PAGE = 3

provider = Provider("puffin", euro_rate=1.17, latency=3)


def search(f: Fields) -> Search:
    return Search("flight", (f["origin"], f["destination"]), f["day"])


@provider.route("GET", "/v2/routes")
def routes(f: Fields) -> Any:
    return {"data": [{"flight": {"code": s.id, "times": s.detail}}
                     for s in provider.services("flight", (f["origin"], f["destination"]))]}


@provider.route("GET", "/v2/availability")
def availability(f: Fields) -> Any:
    prices, first = provider.prices(search(f)), (int(f["page"]) - 1) * PAGE
    return {"data": [{"flight": {"code": code}, "cost": {"pence": pounds * 100}}
                     for code, pounds in prices[first:first + PAGE]],
            "meta": {"pages": math.ceil(len(prices) / PAGE)}}


@provider.route("POST", "/v2/orders", books=True)
def order(f: Fields) -> Any:
    return {"data": {"pnr": provider.book(f["ref"], search(f), f["code"], f["pence"] / 100)}}


@provider.route("POST", "/v2/orders/{ref}/cancel")
def revoke(f: Fields) -> Any:
    provider.cancel(f["ref"])
    return {"data": None}


provider.serve()
