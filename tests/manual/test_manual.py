#!/usr/bin/env python3
"""Runs the examples in README.md and docs/*.md, and checks their links.

Usage: test_manual.py TENET [unittest arguments]

The words after the opening fence of a block say what it is:

  agentspeak            a whole program, main.asl, which must load
  agentspeak NAME.asl   the same under another name; `mas2j NAME.mas2j` or `jcm NAME.jcm` is a
                        project
  toml NAME.toml        this, or `xml NAME.xml`, is a file for the programs below it
  agentspeak ... broken a program that is wrong on purpose; what follows must show how
  agentspeak body       a plan body, which must succeed in an agent of its own
  output [ARGUMENTS]    the standard output of `tenet run --clock virtual ARGUMENTS`; without
                        arguments, of the last program or project above. Standard error must be
                        empty and the status 0
  console               commands after `$ `, each followed by all that it writes. `tenet ...` and
                        `echo $?` are run; a block with any other command is only an illustration,
                        and so is one that names a file that is neither on the page nor under
                        examples/. A line of `...` stands for any lines

All the files of a page are in one folder, and a later one replaces an earlier one of its name.
The C++ examples are run by tests/unit/runtime/embedding_test.cpp.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE = ROOT / "docs" / "internal-actions.md"
FENCED = re.compile(r"^```(.*)\n((?:.*\n)*?)```$", re.MULTILINE)
TIMEOUT_SECONDS = 60

tenet = ""


@dataclass
class Block:
    place: str
    kind: str
    words: list[str]
    text: str

    def file_name(self):
        named = [word for word in self.words if "." in word]
        return named[0] if named else {"agentspeak": "main.asl", "mas2j": "main.mas2j"}[self.kind]


def blocks_of(page):
    text = page.read_text()
    for match in FENCED.finditer(text):
        kind, *words = match[1].split() or [""]
        line = text.count("\n", 0, match.start()) + 1
        yield Block(f"{page.relative_to(ROOT)}:{line}", kind, words, match[2])


def prose_of(page):
    return FENCED.sub("", page.read_text())


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def call(*arguments, folder=None, stderr=subprocess.PIPE):
    return subprocess.run([tenet, *arguments], cwd=folder, text=True, timeout=TIMEOUT_SECONDS,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=stderr)


def is_runnable(command, folder):
    words = shlex.split(command, comments=True)
    if words == ["echo", "$?"]:
        return True
    if words[0] != "tenet" or words[1] == "repl" or {"|", "<", ">"} & set(words):
        return False
    paths = [word for word in words[2:]
             if re.search(r"/|\.(asl|mas2j|jcm)$", word) and "=" not in word]
    return all((folder / path).exists() for path in paths)


class Examples(unittest.TestCase):
    maxDiff = None

    def assert_prints(self, result, expected):
        self.assertEqual(result.stderr, "")
        self.assertEqual(result.stdout, expected)
        self.assertEqual(result.returncode, 0)

    def check_body(self, block):
        with tempfile.TemporaryDirectory() as folder:
            source = f'!example.\n+!example <- {block.text}; .println("the example succeeded").\n'
            Path(folder, "main.asl").write_text(source)
            result = call("run", "--clock", "virtual", "--until", "1h", "main.asl", folder=folder)
        self.assertEqual((result.returncode, result.stderr), (0, ""), block.text)
        self.assertIn("the example succeeded\n", result.stdout, block.text)

    def check_console(self, block, folder):
        pieces = re.split(r"^\$ (.*)\n", block.text, flags=re.MULTILINE)
        commands, outputs = pieces[1::2], pieces[2::2]
        if not all(is_runnable(command, folder) for command in commands):
            return
        status = None
        for command, expected in zip(commands, outputs):
            if command.startswith("echo"):
                actual = f"{status}\n"
            else:
                arguments = shlex.split(command, comments=True)[1:]
                result = call(*arguments, folder=folder, stderr=subprocess.STDOUT)
                actual, status = result.stdout, result.returncode
            pattern = "".join("(?:.*\n)*" if line == "...\n" else re.escape(line)
                              for line in expected.splitlines(keepends=True))
            if not re.fullmatch(pattern, actual):
                self.assertEqual(actual, expected, command)

    def check_page(self, page, folder):
        shutil.copytree(ROOT / "examples", folder / "examples")
        latest = ""
        blocks = list(blocks_of(page))
        for index, block in enumerate(blocks):
            with self.subTest(block.place):
                if "body" in block.words:
                    self.check_body(block)
                elif block.kind in ("agentspeak", "mas2j", "jcm"):
                    latest = block.file_name()
                    (folder / latest).parent.mkdir(parents=True, exist_ok=True)
                    (folder / latest).write_text(block.text)
                    if "broken" in block.words:
                        self.assertTrue(blocks[index + 1:], "nothing shows what is wrong with it")
                    else:
                        loading = call("run", "--until", "0s", latest, folder=folder)
                        self.assertEqual(loading.returncode, 0, loading.stderr)
                elif block.kind in ("toml", "xml") and block.words:
                    (folder / block.words[0]).write_text(block.text)
                elif block.kind == "output":
                    arguments = block.words or [latest]
                    self.assert_prints(call("run", "--clock", "virtual", *arguments, folder=folder),
                                       block.text)
                elif block.kind == "console":
                    self.check_console(block, folder)

    def test_every_page(self):
        for page in PAGES:
            with tempfile.TemporaryDirectory() as folder:
                self.check_page(page, Path(folder))


class Links(unittest.TestCase):
    def test_relative_links_resolve(self):
        for page in [*PAGES, ROOT / "CHANGELOG.md"]:
            prose = re.sub(r"`[^`\n]*`", "", prose_of(page))
            for target in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose):
                with self.subTest(page=page.name, target=target):
                    path, _, anchor = target.partition("#")
                    file = page.parent / path if path else page
                    self.assertTrue(file.exists(), "there is no such file")
                    if anchor:
                        self.assertIn(anchor, anchors_of(file))

    def test_the_readme_lists_every_page(self):
        readme = PAGES[0].read_text()
        unlisted = [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme]
        self.assertEqual(unlisted, [])


class DocCommand(unittest.TestCase):
    def test_the_reference_is_up_to_date(self):
        self.assertTrue(call("doc").stdout == REFERENCE.read_text(),
                        "it is stale: run `scripts/run doc > docs/internal-actions.md`")

    def test_every_entry_has_an_example(self):
        examples = [block for block in blocks_of(REFERENCE) if block.text.strip()]
        self.assertEqual(len(examples), REFERENCE.read_text().count("\n### "))
        self.assertGreater(len(examples), 150)

    def test_one_entry_with_or_without_its_dot(self):
        entry = call("doc", ".send")
        self.assertEqual((entry.returncode, entry.stderr), (0, ""))
        self.assertTrue(entry.stdout.startswith(".send(+To, +Performative, ?Content)\n"))
        self.assertIn("Not allowed in a plan's context.", " ".join(entry.stdout.split()))
        self.assertEqual(call("doc", "send").stdout, entry.stdout)

    def test_a_name_that_is_both_an_action_and_a_function(self):
        lines = call("doc", "length").stdout.splitlines()
        self.assertEqual([line for line in lines if line.startswith(".")],
                         [".length(+Whole, -Length)", ".length(+Whole)  (function)"])

    def test_an_unknown_name_gets_a_suggestion(self):
        for name, advice in {".sned": "'.send'", "prnt": "'.print'", "sqrt": "'math.sqrt'",
                             "math.flor": "'math.floor'", "zzzzzz": "lists them all"}.items():
            with self.subTest(name):
                result = call("doc", name)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(advice, result.stderr)

    def test_what_only_the_libraries_call_is_left_out(self):
        self.assertEqual(call("doc", ".tenet.deliver").returncode, 2)
        self.assertNotIn(".tenet.", call("doc").stdout)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    tenet = os.path.abspath(sys.argv.pop(1))
    unittest.main()
