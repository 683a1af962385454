"""The build backend (PEP 517). It needs nothing but CMake, so `pip install` downloads nothing.

As a script it packs what has been built already: tenet_build.py MODULE COMMAND FOLDER
"""

import base64
import hashlib
import io
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
RELEASE = ["-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON",
           "-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=14", "-DTENET_TRAINED=ON"]
NOT_SOURCE = {"build", "dist", "tests", "bench", "CMakeUserPresets.json"}


def found_in(file: str, pattern: str) -> str:
    match = re.search(pattern, (ROOT / file).read_text())
    assert match, f"{file} has nothing like {pattern}"
    return match[1]


def version() -> str:
    return found_in("CMakeLists.txt", r"project\(Tenet VERSION (\S+)")


def stem() -> str:
    return f"{PROJECT['name'].replace('-', '_')}-{version()}"


def metadata() -> bytes:
    fields = [("Metadata-Version", "2.1"), ("Name", PROJECT["name"]), ("Version", version()),
              ("Summary", PROJECT["description"]), ("License", PROJECT["license"]["text"]),
              ("Requires-Python", PROJECT["requires-python"]),
              *(("Classifier", each) for each in PROJECT["classifiers"]),
              ("Description-Content-Type", "text/markdown")]
    head = "".join(f"{name}: {value}\n" for name, value in fields)
    return f"{head}\n".encode() + Path(ROOT, PROJECT["readme"]).read_bytes()


def wheel_name() -> str:
    return f"{stem()}-{wheel_tag()}.whl"


def wheel_tag() -> str:
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    return f"{python}-{python}{sys.abiflags}-{re.sub(r'[-.]', '_', sysconfig.get_platform())}"


def pack(module: Path, command: Path, folder: Path) -> str:
    python, info = ROOT / "python", f"{stem()}.dist-info"
    sources = [python / "_tenet_command.py", python / "tenet/py.typed",
               *python.glob("tenet/**/*.py"), *python.glob("tenet/*.pyi")]
    scripts = "".join(f"{name} = {entry}\n" for name, entry in PROJECT["scripts"].items())
    files = {str(path.relative_to(python)): path.read_bytes() for path in sorted(sources)} | {
        f"tenet/{module.name}": module.read_bytes(),
        "tenet/bin/tenet": command.read_bytes(),
        f"{info}/LICENSE": (ROOT / "LICENSE").read_bytes(),
        f"{info}/METADATA": metadata(),
        f"{info}/entry_points.txt": f"[console_scripts]\n{scripts}".encode(),
        f"{info}/WHEEL": ("Wheel-Version: 1.0\nGenerator: tenet_build\nRoot-Is-Purelib: false\n"
                          f"Tag: {wheel_tag()}\n").encode(),
    }
    record = "".join(f"{name},sha256={digest(data)},{len(data)}\n" for name, data in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    folder.mkdir(parents=True, exist_ok=True)
    wheel = folder / wheel_name()
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name == "tenet/bin/tenet" else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel.name


def digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()


def configure(build: str) -> None:
    options = [*RELEASE, "-DTENET_PYTHON=ON", f"-DPython3_EXECUTABLE={sys.executable}"]
    if shutil.which("ninja"):
        options.append("-GNinja")
    if not shutil.which("cmake") or subprocess.call(["cmake", "-S", ROOT, "-B", build, *options]):
        packages = found_in("scripts/common.sh", r'\[build\]="([^"]*)"').split()
        sys.exit("\nTenet is built from source, and a tool or library that it needs is missing.\n"
                 f"On Debian or Ubuntu, run this and try again:\n\n"
                 f"    sudo apt-get install {' '.join(packages)}\n")


def build_wheel(wheel_directory: str, config_settings: dict[str, str] | None = None,
                metadata_directory: str | None = None) -> str:
    with tempfile.TemporaryDirectory() as temporary:
        build = (config_settings or {}).get("build-dir", temporary)
        configure(build)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
        if subprocess.call(["cmake", "--build", build, "--target", "wheel", "--parallel", jobs]):
            sys.exit("\nTenet did not compile. It needs a C++20 compiler, such as g++ 12.\n")
        wheel = Path(build, "dist", wheel_name())
        shutil.copy(wheel, wheel_directory)
        return wheel.name


def prepare_metadata_for_build_wheel(metadata_directory: str,
                                     config_settings: object = None) -> str:
    info = Path(metadata_directory, f"{stem()}.dist-info")
    info.mkdir()
    (info / "METADATA").write_bytes(metadata())
    return info.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    def source_only(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
        parts = Path(entry.name).parts[1:]
        is_extra = parts and (parts[0] in NOT_SOURCE or parts[-1].startswith((".", "__pycache__")))
        return None if is_extra else entry

    sdist = Path(sdist_directory, f"{stem()}.tar.gz")
    with tarfile.open(sdist, "w:gz") as archive:
        archive.add(ROOT, stem(), filter=source_only)
        entry = tarfile.TarInfo(f"{stem()}/PKG-INFO")
        entry.size = len(metadata())
        archive.addfile(entry, io.BytesIO(metadata()))
    return sdist.name


if __name__ == "__main__":
    print(pack(*map(Path, sys.argv[1:])))
