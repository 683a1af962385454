"""Calls of the internal actions on lists, strings and terms.

In a template, <KIND> is a value of that kind and <KIND!> a variable that the call binds.
"""

import re

from model import Kind, Program, Scope
from terms import value

SUCCEEDING = (
    ".length(<LIST>, <NUMBER!>)",
    ".length(<STRING>, <NUMBER!>)",
    ".concat(<LIST>, <LIST>, <LIST!>)",
    ".concat(<NUMBERS>, <NUMBERS>, <NUMBERS>, <NUMBERS!>)",
    ".concat(<STRING>, <TERM>, <STRING!>)",
    ".concat(<ATOM>, <NUMBER>, <STRING>, <STRING!>)",
    ".reverse(<LIST>, <LIST!>)",
    ".reverse(<STRING>, <STRING!>)",
    ".sort(<LIST>, <LIST!>)",
    ".sort(<NUMBERS>, <NUMBERS!>)",
    ".union(<LIST>, <LIST>, <LIST!>)",
    ".intersection(<NUMBERS>, <NUMBERS>, <NUMBERS!>)",
    ".difference(<NUMBERS>, <NUMBERS>, <NUMBERS!>)",
    ".difference(<LIST>, <LIST>, <LIST!>)",
    ".delete(<ATOM>, <LIST>, <LIST!>)",
    ".delete(1, <LIST>, <LIST!>)",
    ".delete(1, 3, <NUMBERS>, <NUMBERS!>)",
    '.delete("an", <STRING>, <STRING!>)',
    '.replace(<STRING>, "a", "o", <STRING!>)',
    '.replace(<STRING>, "[bn]+", "-", <STRING!>)',
    ".upper_case(<STRING>, <STRING!>)",
    ".lower_case(<STRING>, <STRING!>)",
    # No string goes in: Tenet escapes the quotes inside it, and Jason does not.
    ".term2string(f(<ATOM>, <NUMBERS>), <STRING!>)",
    '.term2string(<TERM!>, "g(1, [red])[seen]")',
    ".add_annot(f(<TERM>)[seen], weight(<NUMBER>), <TERM!>)",
)

TESTING = (
    ".nth(0, <LIST>, <TERM!>)",
    ".nth(2, <NUMBERS>, <NUMBER!>)",
    ".nth(1, <STRING>, <STRING!>)",
    ".min(<LIST>, <TERM!>)",
    ".max(<LIST>, <TERM!>)",
    ".max(<NUMBERS>, <NUMBER!>)",
    ".member(<NUMBER>, <NUMBERS>)",
    ".member(<ATOM>, <LIST>)",
    ".empty(<LIST>)",
    ".substring(<STRING>, <STRING>)",
    ".prefix([<NUMBER>], <NUMBERS>)",
    ".suffix([<NUMBER>], <NUMBERS>)",
    ".sublist([<NUMBER>], <NUMBERS>)",
    ".atom(<TERM>)",
    ".number(<TERM>)",
    ".string(<TERM>)",
    ".list(<TERM>)",
    ".literal(<TERM>)",
    # Not of an atom: Jason's answer depends on how that was parsed.
    ".structure(f(<TERM>))",
    ".structure(<LIST>)",
    ".structure(<STRING>)",
    ".ground(<TERM>)",
)

ENUMERATING = (
    ".member(<TERM!>, <LIST>)",
    ".member(<NUMBER!>, <NUMBERS>)",
    ".member(<NUMBER!>, <NUMBERS>)",
    ".member(f(<TERM!>), [f(<TERM>), <TERM>, f(<ATOM>)[seen]])",
    ".range(<NUMBER!>, 1, 3)",
    ".range(<NUMBER!>, 0, 4, 2)",
    ".range(<NUMBER!>, 3, 1, -1)",
    ".nth(<NUMBER!>, <LIST>, <TERM!>)",
    ".prefix(<NUMBERS!>, <NUMBERS>)",
    ".suffix(<LIST!>, <LIST>)",
    ".sublist(<LIST!>, [<ATOM>, <NUMBER>])",
    '.substring("a", <STRING>, <NUMBER!>)',
    # Not of an atom, as with .structure.
    ".type(f(<TERM>), <ATOM!>)",
    ".type(<LIST>, <ATOM!>)",
    ".type(<NUMBER>, <ATOM!>)",
    ".type(<STRING>, <ATOM!>)",
)


def action(program: Program, scope: Scope, templates: tuple[str, ...]) -> str:
    before = scope.nested()

    def fill(hole: re.Match[str]) -> str:
        kind = Kind[hole[1]]
        return program.bind(scope, kind) if hole[2] else value(program, before, kind)

    return re.sub(r"<([A-Z]+)(!?)>", fill, program.one_of(*templates))
