"""The installed wheel as a whole: its command, its types, and the manual's examples."""

import ast
import importlib.metadata
import os
import re
import subprocess
import sys
import tarfile
from pathlib import Path

import tenet
from support import ROOT, WorldTest, run_python

# A block of Python, and what it prints if a block of text follows. One with a name is a file.
EXAMPLE = re.compile(r"^```(python|agentspeak|mas2j|toml) ?(\S*)\n((?:.*\n)*?)```\n"
                     r"(?:\n```text\n((?:.*\n)*?)```\n)?", re.MULTILINE)


class Package(WorldTest):
    maxDiff = None

    def call(self, *command, **options):
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True,
                              timeout=120, **options)

    def test_the_command(self):
        self.write("hi.asl", "!go. +!go <- .print(hello); .stopMAS(0, 3).")
        for command in ([Path(sys.executable).with_name("tenet")], [sys.executable, "-m", "tenet"]):
            result = self.call(*command, "run", "hi.asl")
            self.assertEqual((result.returncode, result.stdout), (3, "[hi] hello\n"))
        self.assertEqual(importlib.metadata.version("tenet-bdi"), tenet.__version__)

    def test_the_stub_has_the_names_and_arities_of_the_module(self):
        stub = ast.parse(Path(tenet.__file__).with_name("_native.pyi").read_text())

        def check(node, actual):
            declared = {each.name: each for each in node.body if hasattr(each, "name")}
            self.assertEqual(
                declared.keys() - {"__init__"},
                {name for name in dir(actual) if name[0] != "_"} - {"version"})
            for name, each in declared.items():
                if isinstance(each, ast.ClassDef):
                    check(each, getattr(actual, name))
                else:
                    parameters = re.findall(r"\b(?:self|arg\d+): ", getattr(actual, name).__doc__)
                    self.assertEqual(len(each.args.posonlyargs + each.args.args), len(parameters),
                                     name)

        check(stub, tenet._native)

    def test_a_type_checker_sees_the_types(self):
        self.write("user.py", """
            import tenet
            world = tenet.World(seed=1)
            @world.action
            def double(number: int) -> int:
                return 2 * number
            double("two")
            world.run("long")
        """)
        result = self.call(sys.executable, "-m", "mypy", "--strict", "user.py")
        self.assertEqual(re.findall(r"^(\S+): error", result.stdout, re.MULTILINE),
                         ["user.py:7", "user.py:8"], result.stdout + result.stderr)

    def test_the_examples_of_the_manual(self):
        count = 0
        for page in ("README.md", "docs/python.md"):
            for kind, name, source, output in EXAMPLE.findall((ROOT / page).read_text()):
                if name:
                    self.write(name, source)
                elif kind == "python":
                    count += 1
                    with self.subTest(page=page, source=source):
                        result = run_python(source, self.folder)
                        self.assertEqual((result.stderr, result.returncode), ("", 0))
                        if output or page != "README.md":
                            self.assertEqual(result.stdout, output)
        self.assertGreater(count, 5)

    def test_the_population_example(self):
        result = self.call(sys.executable, "-B", ROOT / "examples/population/epidemic.py",
                           "--people", "300", "--days", "60", "--plot", "plot.png")
        self.assertEqual(result.returncode, 0, result.stderr)
        peaks = [int(each) for each in re.findall(r"peak of +(\d+)", result.stdout)]
        self.assertEqual(len(peaks), 3)
        self.assertGreater(peaks[0], 1.5 * peaks[-1])
        self.assertEqual((self.folder / "plot.png").read_bytes()[1:4], b"PNG")

    def test_the_programs_of_the_benchmark(self):
        result = self.call(sys.executable, "-B", ROOT / "bench/python/measure", "--check")
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def backend(self, call, **options):
        prelude = f"import sys; sys.path.insert(0, {str(ROOT / 'python/backend')!r})"
        return self.call(sys.executable, "-B", "-c",
                         f"{prelude}; import tenet_build; tenet_build.{call}", **options)

    def test_a_build_without_its_tools_says_what_to_install(self):
        result = self.backend("build_wheel('.')", env={**os.environ, "PATH": ""})
        self.assertRegex(result.stderr, "apt-get install .*cmake.*pybind11-dev")
        self.assertNotIn("Traceback", result.stderr)

    def test_the_source_distribution(self):
        self.assertEqual(self.backend("build_sdist('.')").stderr, "")
        with tarfile.open(next(self.folder.glob("*.tar.gz"))) as archive:
            tops = {Path(name).parts[1] for name in archive.getnames() if "/" in name}
        self.assertLessEqual({"PKG-INFO", "pyproject.toml", "cmake", "src", "python"}, tops)
        self.assertFalse(tops & {"build", ".git"})
