"""Seeded problems in three classic domains. Each function gives a domain and a problem."""

import random
from collections.abc import Iterable

BLOCKS = """(define (domain blocks) (:requirements :strips :typing) (:types block)
  (:predicates (on ?a ?b - block) (down ?a - block) (bare ?a - block) (held ?a - block) (idle))
  (:action lift :parameters (?a - block) :precondition (and (idle) (bare ?a) (down ?a))
    :effect (and (held ?a) (not (idle)) (not (bare ?a)) (not (down ?a))))
  (:action lower :parameters (?a - block) :precondition (held ?a)
    :effect (and (idle) (bare ?a) (down ?a) (not (held ?a))))
  (:action take :parameters (?a ?b - block) :precondition (and (idle) (bare ?a) (on ?a ?b))
    :effect (and (held ?a) (bare ?b) (not (idle)) (not (bare ?a)) (not (on ?a ?b))))
  (:action place :parameters (?a ?b - block) :precondition (and (held ?a) (bare ?b))
    :effect (and (idle) (bare ?a) (on ?a ?b) (not (held ?a)) (not (bare ?b)))))"""

GRIPPER = """(define (domain gripper) (:requirements :strips :typing) (:types room ball hand)
  (:predicates (robot ?r - room) (lies ?b - ball ?r - room) (empty ?h - hand)
    (holds ?h - hand ?b - ball))
  (:action go :parameters (?from ?to - room) :precondition (robot ?from)
    :effect (and (not (robot ?from)) (robot ?to)))
  (:action grasp :parameters (?h - hand ?b - ball ?r - room)
    :precondition (and (robot ?r) (lies ?b ?r) (empty ?h))
    :effect (and (holds ?h ?b) (not (lies ?b ?r)) (not (empty ?h))))
  (:action release :parameters (?h - hand ?b - ball ?r - room)
    :precondition (and (robot ?r) (holds ?h ?b))
    :effect (and (lies ?b ?r) (empty ?h) (not (holds ?h ?b)))))"""

LOGISTICS = """(define (domain logistics) (:requirements :strips :typing)
  (:types parcel carrier - thing thing place - object)
  (:predicates (at ?t - thing ?p - place) (aboard ?x - parcel ?c - carrier)
    (serves ?c - carrier ?p - place))
  (:action travel :parameters (?c - carrier ?from ?to - place)
    :precondition (and (at ?c ?from) (serves ?c ?to)) :effect (and (not (at ?c ?from)) (at ?c ?to)))
  (:action load :parameters (?x - parcel ?c - carrier ?p - place)
    :precondition (and (at ?x ?p) (at ?c ?p)) :effect (and (not (at ?x ?p)) (aboard ?x ?c)))
  (:action unload :parameters (?x - parcel ?c - carrier ?p - place)
    :precondition (and (aboard ?x ?c) (at ?c ?p)) :effect (and (not (aboard ?x ?c)) (at ?x ?p))))"""


def problem(domain: str, objects: dict[str, list[str]], facts: Iterable[str],
            goal: Iterable[str]) -> str:
    declared = " ".join(f"{' '.join(names)} - {kind}" for kind, names in objects.items())
    return (f"(define (problem generated) (:domain {domain})\n(:objects {declared})\n"
            f"(:init {' '.join(facts)})\n(:goal (and {' '.join(goal)})))\n")


def numbered(name: str, count: int) -> list[str]:
    return [f"{name}{number}" for number in range(count)]


def blocks(size: int, seed: int = 0) -> tuple[str, str]:
    """Random towers are to become one."""
    dice = random.Random(seed)
    names = numbered("b", size)
    facts = ["(idle)"]
    tops: list[str] = []
    for name in dice.sample(names, size):
        if tops and dice.random() < 0.7:
            facts.append(f"(on {name} {tops.pop(dice.randrange(len(tops)))})")
        else:
            facts.append(f"(down {name})")
        tops.append(name)
    facts += [f"(bare {name})" for name in tops]
    goal = (f"(on {upper} {lower})" for upper, lower in zip(names, names[1:]))
    return BLOCKS, problem("blocks", {"block": names}, facts, goal)


def gripper(size: int, seed: int = 0) -> tuple[str, str]:
    """A robot with two hands is to carry all the balls next door."""
    balls = numbered("ball", size)
    random.Random(seed).shuffle(balls)
    facts = ["(robot west) (empty left) (empty right)", *(f"(lies {each} west)" for each in balls)]
    objects = {"room": ["west", "east"], "hand": ["left", "right"], "ball": balls}
    return GRIPPER, problem("gripper", objects, facts, (f"(lies {each} east)" for each in balls))


def logistics(size: int, seed: int = 0) -> tuple[str, str]:
    """Each city has a truck, a depot and an airport, and one plane joins the airports."""
    dice = random.Random(seed)
    cities = max(2, (size + 2) // 3)
    trucks, depots, airports = (numbered(name, cities) for name in ("truck", "depot", "airport"))
    parcels, places = numbered("parcel", size), depots + airports
    facts = ["(at plane airport0)"]
    for truck, depot, airport in zip(trucks, depots, airports):
        facts.append(f"(at {truck} {depot}) (serves {truck} {depot}) (serves {truck} {airport}) "
                     f"(serves plane {airport})")
    facts += [f"(at {each} {dice.choice(places)})" for each in parcels]
    goal = [f"(at {each} {dice.choice(places)})" for each in parcels]
    objects = {"carrier": [*trucks, "plane"], "place": places, "parcel": parcels}
    return LOGISTICS, problem("logistics", objects, facts, goal)
