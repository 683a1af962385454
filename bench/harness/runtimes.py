"""Finds the runtimes on this machine, and makes the job that runs a program on each."""

import itertools
import os
import shlex
import shutil
import subprocess
from functools import cached_property
from pathlib import Path

from harness.programs import BENCH, Program
from harness.timing import Job, RunFailed

RELEASE_BUILD = str(BENCH.parent / "build/release/bin/tenet")
PEERS = BENCH / "peers"
JAVA_NOISE = ("[RunLocalMAS]", "Picked up JAVA_TOOL_OPTIONS")


class NotInstalled(Exception):
    pass


def locate(command: str, advice: str) -> str:
    found = shutil.which(command)
    if found is None:
        raise NotInstalled(f"cannot run {command}: {advice}")
    return os.path.abspath(found)


def command_from(variable: str, default: str = "") -> list[str]:
    """What the environment variable holds, else the default if that is on PATH, else nothing."""
    words = shlex.split(os.environ.get(variable, default if shutil.which(default) else ""))
    return [locate(words[0], f"check {variable}"), *words[1:]] if words else []


def jdk_tool(name: str) -> str:
    home = os.environ.get("JAVA_HOME")
    return locate(f"{home}/bin/{name}" if home else name, "Jill needs a JDK; check JAVA_HOME")


class Runtimes:
    def __init__(self, tenet: str, scratch: Path) -> None:
        self._tenet = locate(tenet, "build it with scripts/build")
        self._jason = command_from("JASON_RUN")
        self._jill_classes = os.environ.get("JILL_CLASSPATH", "")
        self._peers = {
            "SWI-Prolog": command_from("SWIPL", "swipl"),
            "Erlang": command_from("ESCRIPT", "escript"),
            "Jill": [jdk_tool("java")] if self._jill_classes else [],
        }
        self._scratch = scratch
        self._folders = (scratch / str(number) for number in itertools.count())

    def tenet(self, program: Program, *flags: str) -> Job:
        folder = next(self._folders)
        command = [self._tenet, "run", program.copy_to(folder), *program.flags, *flags]
        return Job("Tenet", folder, command, program.expected)

    def jason(self, program: Program) -> Job | None:
        if not self._jason or not program.jason:
            return None
        folder = next(self._folders)
        options = f"{os.environ.get('JAVA_TOOL_OPTIONS', '')} -XX:+Use{program.collector}GC"
        return Job("Jason", folder, [*self._jason, program.copy_to(folder)], program.expected,
                   {"JAVA_TOOL_OPTIONS": options.strip()}, JAVA_NOISE)

    def has_peer_for(self, program: Program) -> bool:
        return any(self._peers[peer] for peer in program.peers)

    def peers(self, program: Program) -> list[Job]:
        expected = program.expected.removeprefix("[main] ")
        return [
            Job(peer, self._scratch, [*self._peers[peer], *self._arguments(peer, line.split())],
                expected, noise=JAVA_NOISE)
            for peer, line in program.peers.items()
            if self._peers[peer]
        ]

    def _arguments(self, peer: str, words: list[str]) -> list[str]:
        if peer == "SWI-Prolog":
            return ["-O", str(PEERS / words[0]), *words[1:]]
        if peer == "Erlang":
            return [str(PEERS / "messages.escript"), *words]
        return ["-XX:+UseParallelGC", "-cp", self._jill_path, "OnJill", *words]

    @cached_property
    def _jill_path(self) -> str:
        """Jill's class path, with our agents compiled into it."""
        theirs = os.pathsep.join(map(os.path.abspath, self._jill_classes.split(os.pathsep)))
        ours = next(self._folders)
        javac = [jdk_tool("javac"), "-cp", theirs, "-d", str(ours), str(PEERS / "OnJill.java")]
        compiled = subprocess.run(javac, capture_output=True, text=True)
        if compiled.returncode != 0:
            raise RunFailed(f"javac failed; check JILL_CLASSPATH: {compiled.stderr:.300}")
        return f"{ours}{os.pathsep}{theirs}"
