"""Runs an environment as a program for `tenet.toml`: python -m tenet.environment FILE:CLASS"""

import importlib.util
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path

from tenet.environment import Environment


def load_class(file: Path, name: str) -> type[Environment]:
    if not file.is_file():
        sys.exit(f"error: there is no file {file.resolve()}")
    # As for a script, the files beside it can be imported.
    sys.path.insert(0, str(file.resolve().parent))
    module_name = file.stem if file.stem not in sys.modules else f"{file.stem}_environment"
    loader = SourceFileLoader(module_name, str(file))
    spec = importlib.util.spec_from_loader(module_name, loader)
    assert spec
    module = sys.modules[module_name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    found = getattr(module, name, None)
    if not (isinstance(found, type) and issubclass(found, Environment)):
        sys.exit(f"error: {file} has no subclass of tenet.Environment named {name}")
    return found


def main() -> int:
    file, _, name = sys.argv[-1].rpartition(":")
    if len(sys.argv) != 2 or not file:
        sys.exit("usage: python -m tenet.environment FILE:CLASS")
    # The standard output is the protocol's, even while the file is being imported.
    sys.stdout = sys.stderr
    # The class may well have an action named `serve`.
    return Environment.serve(load_class(Path(file), name)())


if __name__ == "__main__":
    sys.exit(main())
