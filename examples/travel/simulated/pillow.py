"""Pillow, a simulated hotel site: euros a night, and a new reservation for every POST."""

import time
from typing import Any

from simulator import Fields, Provider, Refusal, Search

provider = Provider("pillow", euro_rate=1, latency=1)


def search(f: Fields) -> Search:
    return Search("hotel", (f["city"],), f["checkIn"], int(f["nights"]))


@provider.route("GET", "/cities/{city}/hotels")
def hotels(f: Fields) -> Any:
    return {"hotels": [{"hotel_id": s.id, "name": s.name, "description": s.detail}
                       for s in provider.services("hotel", (f["city"],))]}


@provider.route("GET", "/cities/{city}/rooms")
def rooms(f: Fields) -> Any:
    return {"rooms": [{"hotel_id": hotel, "per_night": total / int(f["nights"])}
                      for hotel, total in provider.prices(search(f))]}


@provider.route("POST", "/reservations", books=True)
def create(f: Fields) -> Any:
    if time.time() * 1000 > f["validUntil"]:
        raise Refusal(408, "the request has expired")
    total = f["perNight"] * f["nights"]
    return {"reservation_id": provider.book(f["note"], search(f), f["hotelId"], total, once=False)}


@provider.route("GET", "/reservations")
def look_up(f: Fields) -> Any:
    rows = provider.ledger.execute(
        "SELECT code FROM bookings WHERE reference = ? AND NOT cancelled", [f["note"]])
    return {"reservation_ids": [code for code, in rows]}


@provider.route("DELETE", "/reservations/{id}")
def remove(f: Fields) -> Any:
    provider.ledger.execute("UPDATE bookings SET cancelled = 1 WHERE code = ?", [f["id"]])
    return {}


provider.serve()
