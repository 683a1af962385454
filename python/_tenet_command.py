"""The wheel's `tenet` command. It stands outside the package, to start without importing that."""

import _signal  # type: ignore[import]
import os
import sys


def main() -> None:
    command = os.path.join(os.path.dirname(__file__), "tenet", "bin", "tenet")
    os.environ.setdefault("TENET_PYTHON", sys.executable)
    # Python ignores these, and the command would inherit that.
    for number in (_signal.SIGPIPE, _signal.SIGXFSZ):
        _signal.signal(number, _signal.SIG_DFL)
    os.execv(command, [command, *sys.argv[1:]])
