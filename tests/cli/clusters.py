"""A NATS server and the nodes of a cluster, for a test or a benchmark."""

import contextlib
import http.client
import json
import os
import random
import re
import shutil
import signal
import socket
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from browser import eventually
from namespaces import Namespace
from serving import AUTHORIZED, TOKEN, Reply
from workspace import PATIENCE_SECONDS, TENET

NATS_SERVER = shutil.which("nats-server", path=os.environ["PATH"] + ":/usr/sbin") or "nats-server"


def free_port(host: str) -> int:
    """Below those that the kernel hands out, so that none takes it during a restart."""
    while True:
        with contextlib.suppress(OSError), socket.create_server(
                (host, random.SystemRandom().randrange(10_000, 20_000))) as holder:
            return int(holder.getsockname()[1])


class Nats(contextlib.AbstractContextManager["Nats"]):
    def __init__(self, folder: Path, settings: str = "", host: str = "127.0.0.1",
                 has_jetstream: bool = True) -> None:
        self.port = free_port(host)
        self.url = f"nats://{host}:{self.port}"
        self.folder = folder / f"nats-{self.port}"
        self.folder.mkdir()
        (self.folder / "conf").write_text(
            f"listen: {host}:{self.port}\n{settings}\n"
            + (f'jetstream {{ store_dir: "{self.folder}" }}\n' if has_jetstream else ""))
        self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        log = self.folder / "log"
        with log.open("w") as output:
            self.process = subprocess.Popen([NATS_SERVER, "--config", self.folder / "conf"],
                                            stdin=subprocess.DEVNULL, stderr=output)
        eventually(lambda: "is ready" in log.read_text() or self.process.poll() is not None)
        assert self.process.poll() is None, log.read_text()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def wipe(self) -> None:
        shutil.rmtree(self.folder / "jetstream")


class Node:
    """What it prints and what it reports are kept for each time that it is started."""

    def __init__(self, cluster: "Cluster", name: str, machine: Namespace | None) -> None:
        self.cluster = cluster
        self.name = name
        self.machine = machine
        self.starts = 0
        self.is_adopted = False
        self.port = 0

    def there(self) -> contextlib.AbstractContextManager[None]:
        return self.machine.entered() if self.machine else contextlib.nullcontext()

    def launch(self, *flags: str) -> None:
        self.starts += 1
        self.log_path = self.cluster.folder / f"{self.name}-{self.starts}.log"
        with (self.log_path.with_suffix(".out").open("w") as output,
              self.log_path.open("w") as log, self.there()):
            self.process = subprocess.Popen(
                [TENET, "serve", *self.cluster.arguments, "--cluster", self.cluster.url,
                 "--node", self.name, "--listen", "127.0.0.1:0", *flags],
                cwd=self.cluster.folder, env=self.cluster.environment, stdin=subprocess.DEVNULL,
                stdout=output, stderr=log)

    def adopt(self, process: subprocess.Popen[bytes], log_path: Path) -> None:
        """Stands for a node that this process has started, and will stop."""
        self.process, self.log_path, self.starts, self.is_adopted = process, log_path, 1, True

    def wait_until_listening(self) -> None:
        eventually(lambda: "listening" in self.log or not self.is_alive, self.cluster.describe)
        address = re.search(r"listening on http://127\.0\.0\.1:(\d+)", self.log)
        assert address, self.log
        self.port = int(address[1])

    def start(self, *flags: str) -> None:
        self.launch(*flags)
        self.wait_until_listening()

    def end(self, number: signal.Signals = signal.SIGKILL) -> int:
        self.process.send_signal(number)
        return self.process.wait(PATIENCE_SECONDS)

    @property
    def is_alive(self) -> bool:
        return self.starts > 0 and self.process.poll() is None

    @property
    def log(self) -> str:
        return self.log_path.read_text(errors="replace")

    def connect(self, timeout: float = PATIENCE_SECONDS) -> http.client.HTTPConnection:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=timeout)
        with self.there():
            connection.connect()
        return connection

    def call(self, method: str, path: str, body: Any = None, key: str = "",
             headers: dict[str, str] = AUTHORIZED, timeout: float = PATIENCE_SECONDS) -> Reply:
        with contextlib.closing(self.connect(timeout)) as connection:
            connection.request(method, path, None if body is None else json.dumps(body),
                               {**headers, **({"Idempotency-Key": key} if key else {})})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read().decode())


class Cluster(contextlib.AbstractContextManager["Cluster"]):
    def __init__(self, folder: Path, url: str, arguments: Sequence[str | Path]) -> None:
        self.folder = folder
        self.url = url
        self.arguments = list(arguments)
        self.environment = {**os.environ, "TENET_TOKEN": TOKEN}
        self.nodes: list[Node] = []

    def __exit__(self, *_: object) -> None:
        for node in self.nodes:
            if node.is_alive and not node.is_adopted:
                node.end()

    def add(self, machine: Namespace | None = None) -> Node:
        self.nodes.append(Node(self, f"node{len(self.nodes) + 1}", machine))
        return self.nodes[-1]

    def start(self, machines: Sequence[Namespace | None] = (None, None, None)) -> list[Node]:
        added = [self.add(machine) for machine in machines]
        for node in added:
            node.launch()
        for node in added:
            node.wait_until_listening()
        self.wait_until_even()
        return added

    def run_status(self, *flags: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([TENET, "cluster", "status", self.url, *flags], capture_output=True,
                              text=True, env=self.environment, timeout=PATIENCE_SECONDS)

    def status(self) -> Any:
        return json.loads(self.run_status("--json").stdout or "null")

    def is_even(self) -> bool:
        """Whether the living nodes, and only they, work on fair shares."""
        status = self.status()
        if not status or not status["healthy"]:
            return False
        shares = [len(node["partitions"]) for node in status["nodes"]]
        return (sorted(node["name"] for node in status["nodes"])
                == sorted(node.name for node in self.nodes if node.is_alive)
                and max(shares) - min(shares) <= 1)

    def wait_until_even(self) -> None:
        eventually(self.is_even, self.describe)

    def home_of(self, agent: str) -> Node:
        """Waits if it is on the move, as it may be even when the shares are even."""
        def find() -> list[Node]:
            status = json.loads(self.run_status("--json", "--agent", agent).stdout)
            return [node for node in self.nodes if node.name == status["agent"]["node"]]

        return eventually(find, self.describe)[0]

    def describe(self) -> str:
        status = self.run_status()
        return "\n".join([status.stdout + status.stderr, *(
            f"--- {node.name}\n{node.log[-3000:]}" for node in self.nodes if node.starts > 0)])
