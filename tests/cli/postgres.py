"""A PostgreSQL server for the tests of this process, started when it is first wanted."""

import atexit
import functools
import itertools
import subprocess

from workspace import ROOT

SCRIPT = ROOT / "tests/postgres-server"


class Server:
    def __init__(self) -> None:
        self.folder, self.url = subprocess.check_output([SCRIPT, "start"], text=True).split()
        self.schemas = itertools.count(1)
        atexit.register(self.order, "remove")

    def order(self, verb: str) -> None:
        subprocess.run([SCRIPT, verb, self.folder], check=True)

    def new_store(self) -> str:
        return f"{self.url}?schema=test_{next(self.schemas)}"


@functools.cache
def server() -> Server:
    return Server()
