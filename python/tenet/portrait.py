"""An agent's mind at one moment, and how terminals and notebooks show it."""

import html
from dataclasses import dataclass
from typing import Any, NamedTuple

from tenet.terms import Literal, unparse

SHOWN_ROWS = 100


class Desire(NamedTuple):
    goal: Literal
    status: str
    reason: str


class Intention(NamedTuple):
    id: int
    state: str
    goals: list[str]  # From the first event to the innermost subgoal.
    file: str  # Where its next step is.
    line: int


class _Section(NamedTuple):
    title: str
    total: int
    rows: list[tuple[str, ...]]

    def rest(self) -> str:
        hidden = self.total - len(self.rows)
        return f"and {hidden:,} more" if hidden else ""


@dataclass(frozen=True, repr=False)
class Portrait:
    name: str
    beliefs: list[Literal]
    desires: list[Desire]
    intentions: list[Intention]

    def _sections(self) -> list[_Section]:
        beliefs: list[tuple[str, ...]] = [
            (str(each.without_annotations()), ", ".join(map(unparse, each.annotations)))
            for each in self.beliefs[:SHOWN_ROWS]]
        desires: list[tuple[str, ...]] = [
            (str(each.goal), each.status, each.reason) for each in self.desires[:SHOWN_ROWS]]
        intentions: list[tuple[str, ...]] = [
            (" > ".join(each.goals), each.state, f"{each.file}:{each.line}" if each.line else "")
            for each in self.intentions[:SHOWN_ROWS]]
        return [_Section("Beliefs", len(self.beliefs), beliefs),
                _Section("Desires", len(self.desires), desires),
                _Section("Intentions", len(self.intentions), intentions)]

    def __repr__(self) -> str:
        lines = [self.name]
        for section in self._sections():
            lines.append(f"  {section.title} ({section.total:,})")
            widths = [min(max(map(len, column)), 40) for column in zip(*section.rows)]
            lines += ["    " + "  ".join(map(str.ljust, row, widths)).rstrip()
                      for row in section.rows]
            if section.rest():
                lines.append(f"    {section.rest()}")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        def cell(text: str, style: str, tag: str = "td", span: int = 1) -> str:
            return (f'<{tag} colspan="{span}" style="text-align:left;padding:2px 8px;{style}">'
                    f"{html.escape(text)}</{tag}>")

        rows = [cell(self.name, "font-size:1.2em", "th", 3)]
        for section in self._sections():
            rows.append(cell(f"{section.title} ({section.total:,})", "border-bottom:1px solid",
                             "th", 3))
            for first, *others in section.rows:
                notes = [cell(note, "opacity:0.7", span=2 // len(others)) for note in others]
                rows.append(cell(first, "font-family:monospace") + "".join(notes))
            if section.rest():
                rows.append(cell(section.rest(), "font-style:italic", span=3))
        return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


def portrait_from(name: str, beliefs: list[Literal], desires: list[Any],
                  intentions: list[Any]) -> Portrait:
    return Portrait(name, beliefs, [Desire(*each) for each in desires],
                    [Intention(*each) for each in intentions])
