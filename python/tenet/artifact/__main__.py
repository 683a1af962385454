"""Runs a class of artifacts as a program for `tenet.toml`: python -m tenet.artifact FILE:CLASS"""

import sys

from tenet.artifact import Artifact, Instances
from tenet.ports import class_from_arguments

if __name__ == "__main__":
    sys.exit(Instances(class_from_arguments(Artifact, "artifact")).serve())
