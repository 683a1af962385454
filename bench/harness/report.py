"""The tables of a benchmark run: what each one measures, and how it is shown."""

import statistics
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable

from harness.markdown import amount, row, start_table, times
from harness.programs import BENCH, Program, read_program
from harness.runtimes import Runtimes
from harness.timing import RunFailed, exact_peak_mib, medians, run_once

SLEEPERS = 1_000_000
# An agent that is still as its source made it is not kept in memory. A setting of its own keeps it.
SLEEPER_KINDS: dict[str, dict[str, str]] = {
    "kept in memory": {"mood(calm).": "mood(calm). !settle. +!settle <- .verbose(0)."},
    "unchanged": {},
}


class Report:
    def __init__(self, runtimes: Runtimes, programs: list[Program], runs: int) -> None:
        self.runtimes = runtimes
        self.programs = programs
        self.runs = runs
        self.failures = 0
        self.panels: dict[str, dict[str, float]] = defaultdict(dict)  # For the chart.

    def _each(self, programs: Iterable[Program], measure: Callable[[Program], object]) -> None:
        for program in programs:
            try:
                measure(program)
            except RunFailed as error:
                self.failures += 1
                print(f"FAIL {program.name}: {error}", file=sys.stderr, flush=True)

    def check(self) -> None:
        self._each(self.programs, lambda program: run_once(self.runtimes.tenet(program)))
        print(f"{len(self.programs) - self.failures} passed, {self.failures} failed")

    def speed(self) -> None:
        start_table("Against Jason", ["Benchmark", "Work"],
                    ["Tenet ms", "Tenet CPU ms", "Jason ms", "Speed-up", "Tenet MiB", "Jason MiB"])
        for group in dict.fromkeys(program.group for program in self.programs):
            if group:
                self._speed_of_group(group)
        self._speed_of_group("")

    def _speed_of_group(self, group: str) -> None:
        speed_ups: dict[str, float] = {}

        def measure(program: Program) -> None:
            tenet, jason = self.runtimes.tenet(program), self.runtimes.jason(program)
            peak = exact_peak_mib(tenet)  # This run also warms the caches.
            ours, *theirs = medians([tenet, jason] if jason else [tenet], self.runs)
            jason_ms = speed_up = jason_mib = ""
            if theirs:
                speed_ups[program.name] = theirs[0].seconds / ours.seconds
                jason_ms, jason_mib = amount(theirs[0].seconds * 1000), amount(theirs[0].peak_mib)
                speed_up = times(speed_ups[program.name])
            row(program.name, program.work, amount(ours.seconds * 1000),
                amount(ours.cpu_seconds * 1000), jason_ms, speed_up, amount(peak), jason_mib)

        members = [program for program in self.programs if program.group == group]
        self._each(members, measure)
        # A mean that left out a failed benchmark would flatter.
        if group and len(speed_ups) == len(members):
            mean = times(statistics.geometric_mean(speed_ups.values()))
            row(f"**{group}**", f"geometric mean of these {len(members)}", "", "", "",
                f"**{mean}**", "", "")
            self.panels[f"Jason, {group} benchmarks: geometric mean {mean}"] = speed_ups
        elif speed_ups:
            self.panels["Jason, other benchmarks"].update(speed_ups)

    def peers(self) -> None:
        def measure(program: Program) -> None:
            peers = self.runtimes.peers(program)
            ours, *theirs = medians([self.runtimes.tenet(program), *peers], self.runs)
            for peer, figures in zip(peers, theirs):
                ratio = figures.seconds / ours.seconds
                self.panels["Other runtimes"][f"{peer.runtime}, {program.name}"] = ratio
                row(program.name, peer.runtime, amount(ours.seconds * 1000),
                    amount(figures.seconds * 1000), times(ratio))

        if programs := list(filter(self.runtimes.has_peer_for, self.programs)):
            start_table("Against other runtimes", ["Benchmark", "Runtime"],
                        ["Tenet ms", "Its ms", "Speed-up"])
            self._each(programs, measure)

    def growth(self) -> None:
        hello = self.runtimes.tenet(read_program(BENCH / "hello"))

        def measure(program: Program) -> None:
            factor = program.resized["times"]
            resized = program.edited(program.resized["edits"], program.resized["prints"])
            jobs = [self.runtimes.tenet(program), self.runtimes.tenet(resized)]
            if factor < 1:
                jobs, factor = jobs[::-1], 1 / factor
            empty, small, large = medians([hello, *jobs], self.runs)
            # Start-up would hide growth, since it weighs more on the smaller size.
            small_ms, large_ms = ((size.seconds - empty.seconds) * 1000 for size in (small, large))
            row(program.name, amount(small_ms), amount(large_ms),
                times(large_ms / factor / small_ms))

        if programs := [program for program in self.programs if program.resized]:
            start_table("At ten times the size", ["Benchmark"],
                        ["Smaller ms", "Larger ms", "Time per operation"])
            self._each(programs, measure)

    def threads(self) -> None:
        def measure(program: Program) -> None:
            jobs = [self.runtimes.tenet(program, "--threads", count) for count in ("1", "2")]
            one, two = medians(jobs, self.runs)
            row(program.name, amount(one.seconds * 1000), amount(two.seconds * 1000),
                times(one.seconds / two.seconds))

        start_table("Two threads against one", ["Benchmark"], ["One ms", "Two ms", "Speed-up"])
        self._each(self.programs, measure)

    def idle(self) -> None:
        def measure(program: Program) -> None:
            for kind, edits in SLEEPER_KINDS.items():
                crowd = {"#1;": f"#{SLEEPERS + 1};", **edits}
                crowded = program.edited(crowd, program.expected.strip())
                jobs = [self.runtimes.tenet(program), self.runtimes.tenet(crowded)]
                added_mib = exact_peak_mib(jobs[1]) - exact_peak_mib(jobs[0])
                few, many = medians(jobs, self.runs)
                row(kind, f"{SLEEPERS:,}", amount(added_mib * 2**20 / SLEEPERS),
                    amount(few.seconds * 1000), amount(many.seconds * 1000),
                    times(many.seconds / few.seconds))

        start_table("Idle agents", ["Kind"],
                    ["Idle agents", "Bytes each", "Exchanges alone, ms", "Among them, ms", "Ratio"])
        self._each([read_program(BENCH / "idle")], measure)
