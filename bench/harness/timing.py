"""Runs a command, checks what it prints, and measures its time and memory."""

import os
import re
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

TIMEOUT_SECONDS = 300
TURN_SECONDS = 0.1
GNU_TIME = "/usr/bin/time"
OWN_TIME = re.compile(r"^(?:\[\w+\] )?seconds (\S+)\n", re.MULTILINE)


class RunFailed(Exception):
    pass


@dataclass(frozen=True)
class Job:
    """One program on one runtime."""

    runtime: str
    folder: Path
    command: Sequence[str]
    expected: str | None  # None leaves the check to the caller.
    environment: Mapping[str, str] = field(default_factory=dict)
    noise: tuple[str, ...] = ()  # How the runtime's own lines start.


@dataclass(frozen=True)
class Figures:
    seconds: float  # Of the whole process, unless the program prints a line `seconds N`.
    cpu_seconds: float
    peak_mib: float
    printed: str = ""


def run_once(job: Job, wrapper: Sequence[str] = ()) -> Figures:
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        # A timer and a blocking wait, because wait(timeout) polls, which would blur short times.
        watchdog = threading.Timer(TIMEOUT_SECONDS, lambda: os.killpg(process.pid, signal.SIGKILL))
        environment = {**os.environ, **job.environment}
        watchdog.start()
        try:
            start = time.perf_counter()
            process = subprocess.Popen(
                [*wrapper, *job.command],
                cwd=job.folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
            try:
                _, ending, usage = os.wait4(process.pid, 0)
            except KeyboardInterrupt:
                os.killpg(process.pid, signal.SIGKILL)
                raise
            seconds = time.perf_counter() - start
        finally:
            watchdog.cancel()
        status = process.returncode = os.waitstatus_to_exitcode(ending)
        output.seek(0)
        printed = "".join(line for line in output if not line.startswith(job.noise))

    if seconds >= TIMEOUT_SECONDS:
        raise RunFailed(f"{job.runtime} was still running after {TIMEOUT_SECONDS} s")
    if own_time := OWN_TIME.search(printed):
        seconds, printed = float(own_time[1]), OWN_TIME.sub("", printed)
    if status != 0 or job.expected not in (None, printed):
        expected = "" if job.expected is None else f" and {job.expected!r}"
        raise RunFailed(f"{job.runtime} ended with status {status} and printed "
                        f"{printed[:1000]!r}; expected status 0{expected}")
    return Figures(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, printed)


def exact_peak_mib(job: Job) -> float:
    """A child's peak starts from its parent's size, so a small one needs a smaller parent."""
    with tempfile.NamedTemporaryFile("r") as report:
        run_once(job, [GNU_TIME, "--format=%M", f"--output={report.name}"])
        return int(report.read()) / 1024


def take_turn(job: Job) -> list[Figures]:
    """A short job is repeated, since one run of it is mostly noise."""
    end = time.perf_counter() + TURN_SECONDS
    samples = [run_once(job)]
    while time.perf_counter() < end:
        samples.append(run_once(job))
    return samples


def medians(jobs: Sequence[Job], runs: int) -> list[Figures]:
    # Taking turns spreads the machine's other load over all the jobs.
    taken: list[list[Figures]] = [[] for _ in jobs]
    for _ in range(runs):
        for job, samples in zip(jobs, taken):
            samples += take_turn(job)
    return [
        Figures(
            statistics.median(sample.seconds for sample in samples),
            statistics.median(sample.cpu_seconds for sample in samples),
            statistics.median(sample.peak_mib for sample in samples),
        )
        for samples in taken
    ]
