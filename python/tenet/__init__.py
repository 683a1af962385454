"""Belief-desire-intention agents, written in AgentSpeak, inside a Python program.

Start reading at `World`.
"""

from tenet import _native
from tenet.actions import LATER, Action, Failure, Outcome
from tenet.artifact import Artifact
from tenet.environment import Environment, SteppedEnvironment, action
from tenet.hooks import Dilemma, Event, ReadyIntention, Revision, Verdict
from tenet.portrait import Desire, Intention, Portrait
from tenet.records import Diagnostic, Ending, Error, Output, Solution, State, Transition
from tenet.terms import ANY, Atom, Literal, Quoted, Variable, parse, unparse
from tenet.world import Snapshot, World

__version__ = _native.version

__all__ = [
    "ANY", "LATER", "Action", "Artifact", "Atom", "Desire", "Diagnostic", "Dilemma", "Ending",
    "Environment", "Error", "Event", "Failure", "Intention", "Literal", "Outcome", "Output",
    "Portrait", "Quoted", "ReadyIntention", "Revision", "Snapshot", "Solution", "State",
    "SteppedEnvironment", "Transition", "Variable", "Verdict", "World", "action", "parse",
    "unparse",
]
