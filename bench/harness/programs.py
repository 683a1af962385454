"""Benchmarks as data: read from a folder and its suite.toml, and copied out to be run."""

import dataclasses
import re
import shutil
import subprocess
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

BENCH = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Program:
    name: str
    folder: Path
    expected: str
    work: str = ""
    group: str = ""
    jason: bool = True
    collector: str = "Serial"
    flags: list[str] = field(default_factory=list)
    generate: str = ""
    edits: Mapping[str, str] = field(default_factory=dict)
    peers: Mapping[str, str] = field(default_factory=dict)
    resized: Mapping[str, Any] = field(default_factory=dict)

    def edited(self, edits: Mapping[str, str], prints: str) -> "Program":
        return dataclasses.replace(self, edits=edits, expected=prints + "\n")

    def copy_to(self, target: Path) -> str:
        """Writes the program, ready to run, to a new folder, and returns its project's name."""
        shutil.copytree(self.folder, target)
        if self.edits:
            for source in [*target.glob("*.mas2j"), *target.glob("*.asl")]:
                source.write_text(self._with_edits(source.read_text()))
        if self.generate:
            command, *arguments = self._with_edits(self.generate).split()
            with (target / "main.asl").open("w") as main:
                subprocess.run([self.folder / command, *arguments], stdout=main, check=True)
        return min(target.glob("*.mas2j")).name

    def _with_edits(self, text: str) -> str:
        if not self.edits:
            return text
        # In one pass, so that no edit applies to the result of another.
        pattern = "|".join(map(re.escape, self.edits))
        return re.sub(pattern, lambda found: self.edits[found[0]], text)


def read_program(folder: Path, **settings: Any) -> Program:
    settings.setdefault("name", folder.name)
    return Program(folder=folder, expected=(folder / "expected.txt").read_text(), **settings)


def read_suite(root: Path) -> list[Program]:
    """Without a suite.toml, the folders that hold a project are the suite, in one group."""
    if not (root / "suite.toml").exists():
        folders = sorted({project.parent for project in root.glob("*/*.mas2j")})
        return [read_program(folder, group="all") for folder in folders]
    programs = []
    for name, settings in tomllib.loads((root / "suite.toml").read_text()).items():
        folder, prints = settings.pop("like", name), settings.pop("prints", None)
        program = read_program(root / folder, name=name, **settings)
        programs.append(program if prints is None else program.edited(program.edits, prints))
    return programs
