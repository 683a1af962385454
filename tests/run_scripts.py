#!/usr/bin/env python3
"""Runs the script tests: AgentSpeak programs that carry their own expectations.

A test is one .asl file, with these comments after the code or on lines of their own:

  // expect: TEXT         the next line of standard output, without its "[agent] " prefix
  // expect-error: TEXT   standard error contains TEXT; with no such comment it must be empty
  // expect-status: N     the exit status, 0 by default
  // flags: FLAGS         more flags for `tenet run`

or a folder with one .mas2j or .jcm file and one of:

  expected.txt            all of standard output; the exit status must be 0
  expected-error.txt      lines that the load error contains; the exit status must be 2

Folders named lib hold files for tests to include, and are not searched. A project that has to be
compiled is left to tests/cli, and so is examples/verify, whose programs need not end.
"""

import argparse
import difflib
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DEFAULT_PATHS = [ROOT / "tests" / "scripts", ROOT / "examples"]
NEVER_ENDING = ROOT / "examples" / "verify"
LOAD_ERROR_STATUS = 2
REPORT_LINES_MAX = 60
# Loose on purpose: a misspelt expectation must be refused, not skipped.
DIRECTIVE = re.compile(r"//\s*(expect[\w-]*|flags): ?(.*)")


class MalformedTest(Exception):
    pass


@dataclass
class ScriptTest:
    program: Path
    flags: list[str] = field(default_factory=list)
    stdout: str = ""
    # Written before lines of standard output, and left out of the comparison.
    prefix: str = ""
    errors: list[str] = field(default_factory=list)
    allows_warnings: bool = False
    status: int = 0


def projects_in(folder: Path) -> list[Path]:
    return [*folder.glob("*.mas2j"), *folder.glob("*.jcm")]


def find_tests(path: Path) -> Iterator[Path]:
    if path.is_file():
        if path.suffix == ".asl":
            yield path
    elif projects_in(path):
        if not (path / "CMakeLists.txt").exists():
            yield path
    elif path.name != "lib" and path.resolve() != NEVER_ENDING:
        for child in sorted(path.iterdir()):
            yield from find_tests(child)


def decode(data: bytes) -> str:
    return data.decode("utf-8", errors="backslashreplace")


def read_file_test(path: Path) -> ScriptTest:
    test = ScriptTest(path, prefix=f"[{path.stem}] ")
    directives = DIRECTIVE.findall(decode(path.read_bytes()).replace("\r\n", "\n"))
    for name, text in directives:
        if name == "expect":
            test.stdout += text + "\n"
        elif name == "expect-error" and text.strip():
            test.errors.append(text.strip())
        elif name == "expect-status" and text.strip().isdecimal():
            test.status = int(text)
        elif name == "flags":
            test.flags += shlex.split(text)
        else:
            raise MalformedTest(f"cannot understand `// {name}: {text}`")
    if all(name == "flags" for name, _ in directives):
        raise MalformedTest("it expects nothing: add `// expect: ...`, or move it to a lib folder")
    return test


def read_folder_test(folder: Path) -> ScriptTest:
    project, *others = projects_in(folder)
    if others:
        raise MalformedTest("it holds more than one project file")
    output, error = folder / "expected.txt", folder / "expected-error.txt"
    if output.exists() == error.exists():
        raise MalformedTest(f"it needs either {output.name} or {error.name}")
    if output.exists():
        return ScriptTest(project, stdout=decode(output.read_bytes()), allows_warnings=True)
    errors = decode(error.read_bytes()).strip().splitlines()
    if not errors:
        raise MalformedTest(f"{error.name} is empty")
    return ScriptTest(project, errors=errors, status=LOAD_ERROR_STATUS)


def abridged(lines: list[str]) -> list[str]:
    hidden = len(lines) - REPORT_LINES_MAX
    return lines if hidden <= 0 else [*lines[:REPORT_LINES_MAX], f"... and {hidden} more lines"]


def find_problems(test: ScriptTest, status: int, stdout: str, stderr: str) -> list[str]:
    problems = []
    if status != test.status:
        problems.append(f"exit status {status}, expected {test.status}")
    expected = test.stdout.split("\n")
    actual = [line.removeprefix(test.prefix) for line in stdout.split("\n")]
    diff = difflib.unified_diff(expected, actual, "expected", "actual", lineterm="")
    problems += abridged(list(diff))
    problems += [f"standard error lacks: {text}" for text in test.errors if text not in stderr]
    if stderr and not test.errors and not test.allows_warnings:
        problems.append("standard error should be empty")
    if problems and stderr:
        problems += ["standard error:", *abridged([f"  {line}" for line in stderr.splitlines()])]
    return problems


def run_test(tenet: str, path: Path, timeout_seconds: float) -> list[str]:
    """Returns the lines of the failure report, or none if the test passes."""
    try:
        test = read_folder_test(path) if path.is_dir() else read_file_test(path)
    except MalformedTest as error:
        return [f"malformed test: {error}"]
    # tenet refuses a repeated flag, and a test may choose its own clock.
    clock = [] if any(flag.startswith("--clock") for flag in test.flags) else ["--clock", "virtual"]
    try:
        run = subprocess.run(
            [tenet, "run", *clock, test.program.name, *test.flags],
            cwd=test.program.parent,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=timeout_seconds,
        )
    except subprocess.TimeoutExpired as expired:
        last_lines = decode(expired.stdout or b"").splitlines()[-10:]
        return [f"still running after {timeout_seconds:g} s; its output ended with:", *last_lines]
    return find_problems(test, run.returncode, decode(run.stdout), decode(run.stderr))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tenet", help="the command to test")
    parser.add_argument("paths", nargs="*", type=Path, default=DEFAULT_PATHS, metavar="path",
                        help="tests, or folders to search (default: tests/scripts and examples)")
    parser.add_argument("--timeout", type=float, default=60, help="seconds for each test")
    args = parser.parse_args()

    command = shutil.which(args.tenet)
    if command is None:
        parser.error(f"{args.tenet} is not an executable")
    tenet = os.path.abspath(command)

    tests: list[Path] = []
    for path in args.paths:
        found = list(find_tests(path)) if path.exists() else []
        if not found:
            print(f"no tests found in {path}\n0 passed, 0 failed")
            return 1
        tests += found

    failed = 0
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        reports = pool.map(lambda test: run_test(tenet, test, args.timeout), tests)
        for test, report in zip(tests, reports):
            if report:
                failed += 1
                print(f"FAIL {os.path.relpath(test)}", *report, sep="\n  ", end="\n\n", flush=True)
    print(f"{len(tests) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
