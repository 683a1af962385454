#!/usr/bin/env python3
"""Runs generated programs on Tenet and on Jason, and reports those that print differently.

JASON_RUN must hold a command that runs a .mas2j file on Jason; without it the exit status is 77,
for "skipped". To try one reported seed again, pass it with --programs 1.
"""

import argparse
import os
import shlex
import shutil
import sys
import tempfile
from itertools import zip_longest
from pathlib import Path

from generate import generate
from runtimes import Outcome, run_on_jason, run_on_tenet

SKIPPED_STATUS = 77
BATCH_SIZE = 500


def describe_difference(jason: Outcome, tenet: Outcome) -> list[str]:
    """Returns nothing if the two agree."""
    outcomes = {"Jason": jason, "Tenet": tenet}
    report = [f"{name} {outcome.trouble}" for name, outcome in outcomes.items() if outcome.trouble]
    pairs = zip_longest(jason.lines, tenet.lines, fillvalue="(no more lines)")
    for number, (on_jason, on_tenet) in enumerate(pairs, start=1):
        if on_jason != on_tenet:
            return [*report, f"line {number}", f"Jason: {on_jason}", f"Tenet: {on_tenet}"]
    return report


def keep(path: Path, text: str, jason: Outcome, tenet: Outcome) -> None:
    path.write_text(text)
    for suffix, outcome in ((".jason.txt", jason), (".tenet.txt", tenet)):
        path.with_suffix(suffix).write_text("".join(f"{line}\n" for line in outcome.lines))


def compare(tenet: str, jason: list[str], seeds: range) -> int:
    """Returns how many programs differ."""
    kept = Path(tempfile.mkdtemp(prefix="tenet-differential-"))
    differing = lines = 0
    for start in range(0, len(seeds), BATCH_SIZE):
        batch = {f"seed{seed}": seed for seed in seeds[start:start + BATCH_SIZE]}
        programs = {agent: generate(seed) for agent, seed in batch.items()}
        for agent, on_jason in run_on_jason(jason, programs).items():
            on_tenet = run_on_tenet(tenet, agent, programs[agent])
            lines += len(on_jason.lines)
            if report := describe_difference(on_jason, on_tenet):
                differing += 1
                path = kept / f"{agent}.asl"
                keep(path, programs[agent], on_jason, on_tenet)
                print(f"seed {batch[agent]} differs: {path}", *report, sep="\n  ", flush=True)
    if not differing:
        kept.rmdir()
    print(f"{len(seeds) - differing} agree, {differing} differ; Jason printed {lines} lines")
    return differing


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tenet", help="the command to test")
    parser.add_argument("--programs", type=int, default=2000, metavar="N", help="default: 2000")
    parser.add_argument("--seed", type=int, default=0, metavar="S",
                        help="the first program's seed, from which the others count up")
    args = parser.parse_args()
    if args.programs < 1 or args.seed < 0:
        parser.error("--programs must be at least 1, and --seed at least 0")

    def locate(command: str) -> str:
        found = shutil.which(command)
        if found is None:
            parser.error(f"{command} is not an executable")
        return os.path.abspath(found)

    jason = shlex.split(os.environ.get("JASON_RUN", ""))
    if not jason:
        print("skipped: set JASON_RUN to a command that runs a .mas2j file on Jason")
        return SKIPPED_STATUS
    jason[0] = locate(jason[0])
    seeds = range(args.seed, args.seed + args.programs)
    return 1 if compare(locate(args.tenet), jason, seeds) else 0


if __name__ == "__main__":
    sys.exit(main())
