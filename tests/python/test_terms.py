import copy
import math
import pickle
import random
from fractions import Fraction

import numpy
import tenet
from support import WorldTest
from tenet import ANY, Atom, Literal, Quoted, Variable


def random_value(dice, depth=0):
    def text():
        return "".join(dice.choices('aZ_ "\'\\\n().`é☃{}', k=dice.randrange(6)))

    def several():
        return [random_value(dice, depth + 1) for _ in range(dice.randrange(1, 4))]

    makers = [lambda: dice.randint(-2**53, 2**53), lambda: dice.uniform(-9, 9), text,
              lambda: Atom("a" + text()), lambda: dice.choice([True, False, None, []])]
    if depth < 3:
        makers += [several, lambda: Literal("f" + text(), *several(), negated=dice.random() < 0.2)]
    return dice.choice(makers)()


class Terms(WorldTest):
    def through_an_agent(self, value):
        if not self.world.agents():
            self.world.add_agent("bob", "")
        self.world.add_belief("bob", "held", value)
        [held] = self.world.find("bob", "held", ANY)
        self.world.remove_belief("bob", "held", ANY)
        return held.args[0]

    def test_any_value_comes_back_the_same_and_of_the_same_type(self):
        dice = random.Random(1)
        for _ in range(300):
            value = random_value(dice)
            for back in (self.through_an_agent(value), tenet.parse(tenet.unparse(value)),
                         pickle.loads(pickle.dumps(value)), copy.deepcopy(value),
                         eval(repr(value), vars(tenet))):
                self.assertEqual(repr(back), repr(value))
                self.assertEqual(hash(Literal("p", back)), hash(Literal("p", value)))

    def test_other_kinds_of_numbers_and_sequences(self):
        for value, back in [(3.0, 3), (1e300, 1e300), (math.inf, math.inf), ((1, 2), [1, 2]),
                            (range(2), [0, 1]), (Fraction(1, 2), 0.5), (numpy.int8(3), 3),
                            (numpy.bool_(True), True), (numpy.eye(2), [[1, 0], [0, 1]])]:
            self.assertEqual(repr(self.through_an_agent(value)), repr(back))

    def test_a_str_argument_is_never_code(self):
        hostile = '"); .stopMAS; p(X'
        self.assertEqual(self.through_an_agent(hostile), hostile)
        self.assertEqual(str(Literal("said", "X", Atom("x"))), 'said("X",x)')

    def test_what_is_no_term_is_refused(self):
        endless = []
        endless.append(endless)
        for value, error, words in [({}, TypeError, "dict"), ({1}, TypeError, "set"),
                                    (b"", TypeError, "bytes"), (2**53 + 1, ValueError, "rounded"),
                                    (10**30, ValueError, "rounded"),
                                    (endless, ValueError, "levels"),
                                    ("\ud800", UnicodeError, "surrogate")]:
            with self.assertRaisesRegex(error, words):
                self.through_an_agent(value)

    def test_the_parts_of_a_literal(self):
        literal = tenet.parse("map::~at(X, X, {+!g <- a})[source(bob), old]")
        self.assertEqual((literal.namespace, literal.negated, literal.name), ("map", True, "at"))
        self.assertEqual(literal.args[:2], (Variable(0), Variable(0)))
        self.assertIsInstance(literal.args[2], Quoted)
        self.assertEqual(literal.annotation("source"), Literal("source", Atom("bob")))
        self.assertEqual((literal.annotation("old"), literal.annotation("new")), ("old", None))
        self.assertEqual(tenet.parse(str(literal)), literal)
        with self.assertRaises(AttributeError):
            literal.name = "other"

    def test_equality(self):
        self.assertEqual(tenet.parse("p([1])[b, a]"), Literal("p", (1,), annotations=["b", "a"]))
        self.assertEqual({Literal("rain"): 1}[Atom("rain")], 1)
        self.assertNotEqual(Literal("p", 1), Literal("p", 1, negated=True))
        self.assertNotEqual(Literal("p", 1), "p")

    def test_pattern_matching(self):
        match tenet.parse("at(robot, cell(1, 2))"):
            case Literal("at", [_]) | Literal("at", ["owner", _]):
                self.fail("the wrong case")
            case Literal("at", ["robot", Literal("cell", [x, y])]):
                self.assertEqual((x, y), (1, 2))
            case _:
                self.fail("no case")

    def test_bad_text_has_a_place(self):
        with self.assertRaises(tenet.Error) as caught:
            tenet.parse("at(1,")
        [problem] = pickle.loads(pickle.dumps(caught.exception)).diagnostics
        self.assertEqual((problem.code, problem.line), ("syntax", 1))
