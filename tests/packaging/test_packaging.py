#!/usr/bin/env python3
"""Uses the release build as someone outside the checkout would, with the manual's CMake files.

Usage: test_packaging.py [unittest arguments], after scripts/package.

With TENET_FETCH_ALL=1, the FetchContent project also compiles Tenet, which takes minutes.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RELEASE = ROOT / "build/release"
FIND_PACKAGE, FETCH_CONTENT = re.findall(
    r"^```cmake\n(.*?)^```", (ROOT / "docs/installing.md").read_text(), re.MULTILINE | re.DOTALL)

# The regular expression needs PCRE2.
ROBOT = '!start. +!start <- .replace("a1b22", "[0-9]+", "-", Text); .print(Text); beep.'
ROBOT_OUTPUT = "[robot] a-b-\nbeep\n"


class PackagingTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copy(ROOT / "tests/packaging/main.cpp", self.folder)
        self.write("robot.asl", ROBOT)

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def output(self, *command, status=0, **environment):
        ran = subprocess.run(command, cwd=self.folder, env={**os.environ, **environment},
                             stdin=subprocess.DEVNULL, capture_output=True, text=True)
        self.assertEqual(ran.returncode, status, f"{command}\n{ran.stdout}{ran.stderr}")
        return ran.stdout

    def install(self, build=RELEASE):
        self.output("cmake", "--install", build, "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / "moved")

    def link_with_pkg_config(self, prefix, *command):
        flags = self.output("pkg-config", "--cflags", "--libs", "tenet",
                            PKG_CONFIG_PATH=str(next(prefix.rglob("pkgconfig"))))
        self.output(*command, "-std=c++20", "main.cpp", *flags.split())

    def test_find_package(self):
        prefix = self.install()
        for file in [*prefix.rglob("*.cmake"), *prefix.rglob("*.pc")]:
            self.assertNotRegex(file.read_text(), f"{re.escape(str(ROOT))}/|/usr/lib/|-fprofile")
        self.write("CMakeLists.txt", FIND_PACKAGE)
        for compiler, build_type in (("g++", ""), ("clang++-19", "Debug")):
            with self.subTest(compiler):
                self.output("cmake", "-B", compiler, f"-DCMAKE_PREFIX_PATH={prefix}",
                            f"-DCMAKE_BUILD_TYPE={build_type}", CXX=compiler,
                            CXXFLAGS="-Wall -Wextra -Wpedantic -Werror", LDFLAGS="-fno-lto")
                self.output("cmake", "--build", compiler)
                robot = f"{compiler}/robot"
                self.assertEqual(self.output(robot, "robot.asl", f"{compiler}.db"), ROBOT_OUTPUT)
                self.assertIn("robot", self.output(prefix / "bin/tenet", "show", f"{compiler}.db"))
                self.assertIn("missing.asl", self.output(robot, "missing.asl", status=2))

    def test_the_library_goes_into_a_plugin(self):
        self.link_with_pkg_config(
            self.install(), "g++", "-shared", "-fPIC", "-Wl,--no-undefined", "-o", "robot.so")
        self.assertNotIn("tenet::World::run", self.output("nm", "--dynamic", "-C", "robot.so"))
        self.assertEqual(self.output("python3", "-c", """if True:
            import ctypes
            arguments = (ctypes.c_char_p * 2)(b"robot", b"robot.asl")
            exit(ctypes.CDLL("./robot.so").main(2, arguments))"""), ROBOT_OUTPUT)

    def test_the_debian_package(self):
        package = max(RELEASE.glob("tenet_*.deb"), key=os.path.getmtime)
        self.output("apt-get", "--simulate", "install", package)
        depends = self.output("dpkg-deb", "--field", package, "Depends")
        for name in ("libc6", "libcurl4", "libpq5", "libnats3.4"):
            self.assertIn(name, depends)

        # In a root of its own, so that a Tenet on this machine is left alone.
        system = self.folder / "system"
        (system / "var/lib/dpkg").mkdir(parents=True)
        self.output("dpkg", f"--root={system}", "--log=dpkg.log",
                    "--force-depends,not-root,bad-path", "--install", package)
        tenet = system / "usr/bin/tenet"
        self.output(tenet, "new", "shop")
        self.assertIn("[customer] got 2 bolts", self.output(tenet, "run", "shop"))
        self.assertCountEqual(
            re.findall(r"NEEDED +(lib\w+)", self.output("objdump", "-p", tenet)), ["libc", "libm"])
        for shell, path in (("bash", "bash-completion/completions/tenet"),
                            ("zsh", "zsh/vendor-completions/_tenet"),
                            ("fish", "fish/vendor_completions.d/tenet.fish")):
            self.assertEqual((system / "usr/share" / path).read_text(),
                             self.output(tenet, "completion", shell))

    def test_the_core_alone(self):
        # The release build makes one to train on. It counts what it runs, hence the gcov settings.
        core = RELEASE / "training/src/training-build"
        self.output("cmake", "--build", core, "--target", "tenet_archive")
        self.link_with_pkg_config(self.install(core), "g++", "-fprofile-arcs", "-o", "robot")
        self.assertNotRegex(self.output("nm", "robot"), r"\b(sqlite3_|PQ|curl_|dlopen)")

        def robot(*arguments, status=0):
            return self.output("./robot", *arguments, status=status, GCOV_PREFIX=str(self.folder))

        self.assertEqual(robot("robot.asl"), ROBOT_OUTPUT)
        self.assertIn("no stores", robot("robot.asl", "robot.db", status=2))
        self.write("tenet.toml", '[databases.log]\npath = "log.db"\n')
        self.write("caller.asl", """
            action tidy via sql(log, "VACUUM").
            !call. +!call <- tidy.
            -!call[error(Kind), error_msg(Why)] <- .print(Kind, ": ", Why).""")
        self.assertRegex(robot("caller.asl"), "no_connector: .*TENET_CORE_ONLY")

    def test_fetch_content(self):
        origin = self.folder / "origin"
        for name in ("cmake", "include", "lib", "src"):
            shutil.copytree(ROOT / name, origin / name)
        shutil.copy(ROOT / "CMakeLists.txt", origin)
        git = ["git", "-C", origin, "-c", "user.name=test", "-c", "user.email=test@localhost"]
        for step in (["init", "-b", "main"], ["add", "."], ["commit", "--no-gpg-sign", "-mAll"]):
            self.output(*git, *step)

        self.write("CMakeLists.txt", FETCH_CONTENT.replace("/path/to/tenet", str(origin)))
        self.output("cmake", "-B", "build", "-G", "Unix Makefiles",
                    "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", CXXFLAGS="")
        self.assertNotRegex(
            (self.folder / "build/CMakeCache.txt").read_text(),
            r"(?m)CLI11|GTest|TENET_edit|ccache|mold|^CURL|^CPACK|BUILD_TYPE:\w+=\w")
        units = json.loads((self.folder / "build/compile_commands.json").read_text())
        [command] = [unit["command"] for unit in units if unit["file"].endswith("/main.cpp")]
        self.assertEqual(
            [word for word in command.split() if word.startswith("-")],
            [f"-I{self.folder}/build/_deps/tenet-src/include", "-std=gnu++20", "-o", "-c"])
        self.output("cmake", "--install", "build", "--prefix", "prefix")
        self.assertFalse((self.folder / "prefix").exists())

        if os.environ.get("TENET_FETCH_ALL"):
            self.output("cmake", "--build", "build", "--parallel", str(os.cpu_count()))
            self.assertEqual(self.output("build/robot", "robot.asl"), ROBOT_OUTPUT)
        else:
            self.output("cmake", "--build", "build", "--target", "tenet_reconsider", "main.cpp.o")


if __name__ == "__main__":
    unittest.main()
