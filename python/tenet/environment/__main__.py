"""Runs an environment as a program for `tenet.toml`: python -m tenet.environment FILE:CLASS"""

import sys

from tenet.environment import Environment
from tenet.ports import class_from_arguments

if __name__ == "__main__":
    # The class may well have an action named `serve`.
    sys.exit(Environment.serve(class_from_arguments(Environment, "environment")()))
