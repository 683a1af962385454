"""Finding the class that `tenet.toml` names, for a program that is to serve it."""

import importlib.util
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import TypeVar

Base = TypeVar("Base")


def class_from_arguments(base: type[Base], program: str) -> type[Base]:
    """Loads the FILE:CLASS of the command line, or exits with the reason why it cannot."""
    path, _, name = sys.argv[-1].rpartition(":")
    if len(sys.argv) != 2 or not path:
        sys.exit(f"usage: python -m tenet.{program} FILE:CLASS")
    # The standard output is the protocol's, even while the file is being imported.
    sys.stdout = sys.stderr
    file = Path(path)
    if not file.is_file():
        sys.exit(f"error: there is no file {file.resolve()}")
    # As for a script, the files beside it can be imported.
    sys.path.insert(0, str(file.resolve().parent))
    module_name = file.stem if file.stem not in sys.modules else f"{file.stem}_{program}"
    loader = SourceFileLoader(module_name, str(file))
    spec = importlib.util.spec_from_loader(module_name, loader)
    assert spec
    module = sys.modules[module_name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    found = getattr(module, name, None)
    if not (isinstance(found, type) and issubclass(found, base)):
        sys.exit(f"error: {file} has no subclass of tenet.{base.__name__} named {name}")
    return found
