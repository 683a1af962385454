import os
import sys
from pathlib import Path
from unittest import mock

import tenet
from support import WorldTest

TILL = '''
import tenet

class Till(tenet.Artifact):
    def init(self, amount):
        self.set("cash", amount)
        self.rings = 0

    def pay(self, amount):
        self.rings += 1
        self.set("cash", self.get("cash") + amount)
        self.add("own::paid")
        self.signal("receipt", self.agent, to=self.agent)
        self.takes = 2

    def refund(self, amount):
        self.set("cash", self.get("cash") - amount)
        if self.get("cash") < 0:
            self.refuse("too much", tenet.Literal("short", -self.get("cash")))

    def audit(self):
        if not self.has("own::paid"):
            self.wait()
        return self.rings, self.id

    def jam(self):
        return 1 / 0
'''

AGENT = """
    !go.
    +!go <- (audit(Rings, Id); .print(Rings, " ", Id)) |&| (.wait(5); pay(5));
            !try(refund(16)); !try(jam); !try(pay(1, 2)).
    +!try(Action) <- Action.
    -!try(_)[env_failure_reason(Reason)] <- .print(Reason).
    -!try(_)[error_msg(Why)] <- .print(Why).
    +cash(N) <- .print("cash ", N).
    +receipt(Payer) : .my_name(Payer) <- .print("receipt").
"""


class Artifacts(WorldTest):
    def check_run(self):
        self.write("ann.asl", AGENT)
        self.world.load(self.write("p.jcm", """mas p {
            agent ann { focus: w.till }
            workspace w { artifact till: shop.Till(10) } }"""))
        self.assertEqual(self.world.run(), tenet.Ending.IDLE)
        self.assertEqual(self.problems, [])
        self.assertEqual(self.lines[:5],
                         ["cash 10", "cash 15", "receipt", "1 /main/w/till", "short(1)"])
        self.assertRegex(self.lines[5], "(?s)ZeroDivisionError.*in jam")
        self.assertIn("was called with 2", self.lines[6])
        self.assertEqual(len(self.lines), 7)

    def test_in_the_process(self):
        module = {}
        exec(TILL, module)
        self.world.define_artifact("shop.Till", module["Till"])
        self.check_run()

    def test_as_a_program(self):
        self.write("till.py", TILL)
        self.write("tenet.toml", '[artifacts.Till]\npython = "till.py:Till"\n')
        with mock.patch.dict(os.environ, TENET_PYTHON=sys.executable,
                             PYTHONPATH=str(Path(tenet.__file__).parents[1])):
            self.check_run()

    def test_only_a_subclass_will_do(self):
        self.assertRaises(TypeError, self.world.define_artifact, "Till", dict)
