"""Larkjet, a simulated airline: euros, plain arrays, no paging."""

from typing import Any

from simulator import Fields, Provider, Search

provider = Provider("larkjet", euro_rate=1, latency=1)


def search(f: Fields) -> Search:
    return Search("flight", (f["from"], f["to"]), f["date"])


@provider.route("GET", "/timetable/{from}/{to}")
def timetable(f: Fields) -> Any:
    return [{"number": s.id, "times": s.detail}
            for s in provider.services("flight", (f["from"], f["to"]))]


@provider.route("GET", "/fares/{from}/{to}/{date}")
def fares(f: Fields) -> Any:
    return [{"number": number, "price": price} for number, price in provider.prices(search(f))]


@provider.route("PUT", "/bookings/{reference}", books=True)
def book(f: Fields) -> Any:
    return {"locator": provider.book(f["reference"], search(f), f["number"], f["price"])}


@provider.route("DELETE", "/bookings/{reference}")
def void(f: Fields) -> Any:
    provider.cancel(f["reference"])
    return {}


provider.serve()
