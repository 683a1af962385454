"""A PostgreSQL server for the tests of this process, started when it is first wanted."""

import atexit
import functools
import itertools
import shutil
import subprocess
from pathlib import Path

from workspace import ROOT

SCRIPT = ROOT / "tests/postgres-server"


class Server:
    def __init__(self, address: str = "127.0.0.1") -> None:
        self.folder, self.url = subprocess.check_output([SCRIPT, "start", address],
                                                        text=True).split()
        self.schemas = itertools.count(1)
        atexit.register(self.order, "remove")

    def order(self, verb: str) -> None:
        subprocess.run([SCRIPT, verb, self.folder], check=True)

    def require_tls(self, certificate: Path, key: Path) -> None:
        data = Path(self.folder) / "data"
        for source, name in (certificate, "server.crt"), (key, "server.key"):
            shutil.chown(shutil.copy(source, data / name), data.owner())
        (data / "pg_hba.conf").write_text("hostssl all all 127.0.0.1/32 scram-sha-256\n")
        with (data / "postgresql.conf").open("a") as settings:
            settings.write("ssl = on\n")
        self.order("crash")
        self.order("resume")

    def new_store(self) -> str:
        return f"{self.url}?schema=test_{next(self.schemas)}"


@functools.cache
def server() -> Server:
    return Server()
