"""Omnitrip, a simulated agency for flights, hotels and cars: dollars as strings, and a cursor."""

from typing import Any

from simulator import Fields, Provider, Search

PAGE = 3

provider = Provider("omnitrip", euro_rate=0.92, latency=2)


def search(f: Fields) -> Search:
    return Search(f["kind"], tuple(f["where"].split("-")), f["start"], int(f["length"]))


@provider.route("GET", "/api/{kind}/catalog")
def catalog(f: Fields) -> Any:
    return {"products": [{"sku": s.id, "title": s.name, "summary": s.detail}
                         for s in provider.services(f["kind"], tuple(f["where"].split("-")))]}


@provider.route("GET", "/api/{kind}/quotes")
def quotes(f: Fields) -> Any:
    prices, first = provider.prices(search(f)), int(f.get("cursor", "c0")[1:])
    return {"quotes": [{"sku": sku, "total_usd": f"{dollars:.2f}"}
                       for sku, dollars in prices[first:first + PAGE]],
            "next_cursor": f"c{first + PAGE}" if first + PAGE < len(prices) else None}


@provider.route("PUT", "/api/purchases/{ref}", books=True)
def purchase(f: Fields) -> Any:
    return {"confirmation": provider.book(f["ref"], search(f), f["sku"], f["totalUsd"])}


@provider.route("DELETE", "/api/purchases/{ref}")
def refund(f: Fields) -> Any:
    provider.cancel(f["ref"])
    return {}


provider.serve()
