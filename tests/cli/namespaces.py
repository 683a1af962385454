"""A network of the test's own, whose cables it can cut.

The namespaces have no names and last only while this process or one that it started is in them or
has them open, so they go whatever happens, and the machine's own network is never touched.
"""

import contextlib
import ctypes
import os
import subprocess
from collections.abc import Iterator

CLONE_NEWNET = 0x40000000
LIBC = ctypes.CDLL(None, use_errno=True)
OWN = "/proc/thread-self/ns/net"
SERVERS = {"nats": "10.0.0.1", "postgres": "10.0.0.2"}


def checked(result: int) -> None:
    if result != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def ip(*commands: str) -> None:
    subprocess.run(["ip", "-batch", "-"], input="\n".join(commands) + "\n", text=True, check=True)


class Namespace(contextlib.AbstractContextManager["Namespace"]):
    """Raises PermissionError for a user who may not make one."""

    def __init__(self) -> None:
        with returning():
            checked(LIBC.unshare(CLONE_NEWNET))
            self.descriptor = os.open(OWN, os.O_RDONLY)
            ip("link set lo up")

    def __exit__(self, *_: object) -> None:
        os.close(self.descriptor)

    @contextlib.contextmanager
    def entered(self) -> Iterator[None]:
        """The sockets, threads and processes that this thread makes meanwhile are in it."""
        with returning():
            checked(LIBC.setns(self.descriptor, CLONE_NEWNET))
            yield


@contextlib.contextmanager
def returning() -> Iterator[None]:
    with open(OWN, "rb") as home:
        try:
            yield
        finally:
            if not os.path.samestat(os.fstat(home.fileno()), os.stat(OWN)):
                checked(LIBC.setns(home.fileno(), CLONE_NEWNET))


class Network(contextlib.ExitStack):
    """Puts this thread where the servers are. Each machine has a cable to each server."""

    def __init__(self, machines: int) -> None:
        super().__init__()
        with contextlib.ExitStack() as made:
            made.enter_context(made.enter_context(Namespace()).entered())
            ip(*(f"address add {address}/32 dev lo" for address in SERVERS.values()))
            self.machines = [made.enter_context(Namespace()) for _ in range(machines)]
            for number in range(machines):
                for server in SERVERS:
                    self.lay_cable(number, server)
            self.push(made.pop_all())

    def lay_cable(self, number: int, server: str) -> None:
        machine, far = self.machines[number], SERVERS[server]
        near = f"10.0.{number + 1}.{far[-1]}"
        ip(f"link add {server}{number} type veth peer name {server} "
           f"netns /proc/{os.getpid()}/fd/{machine.descriptor}",
           f"address add {far} peer {near} dev {server}{number}", f"link set {server}{number} up")
        with machine.entered():
            ip(f"address add {near} peer {far} dev {server}", f"link set {server} up")

    @contextlib.contextmanager
    def cut(self, number: int, *servers: str) -> Iterator[None]:
        """Packets vanish, and neither end is told."""
        ip(*(f"link set {server}{number} down" for server in servers))
        try:
            yield
        finally:
            ip(*(f"link set {server}{number} up" for server in servers))
