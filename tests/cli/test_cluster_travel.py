"""The travel assistant, as it is, on three nodes."""

import json
import sys

import postgres
from clusters import Cluster, Nats
from test_travel import Application, Visitor
from workspace import TENET, WorkspaceTest

# What `start` runs in place of `tenet`. It notes how it was called, so that more nodes can be.
FIRST_NODE = """#!{python}
import json, os, sys
json.dump([sys.argv[2:], dict(os.environ)], open({called!r}, "w"))
os.execv({tenet!r}, [{tenet!r}, *sys.argv[1:], "--cluster", {url!r}, "--node", "node1"])
"""


class Travel(WorkspaceTest):
    def setUp(self):
        super().setUp()
        nats = self.enterContext(Nats(self.folder))
        called, command = self.folder / "called.json", self.folder / "tenet"
        command.write_text(FIRST_NODE.format(python=sys.executable, called=str(called), tenet=TENET,
                                             url=nats.url))
        command.chmod(0o700)
        self.app = self.enterContext(
            Application("--tenet", command, "--state", postgres.server().new_store()))
        arguments, environment = json.loads(called.read_text())
        del arguments[arguments.index("--listen"):arguments.index("--listen") + 2]
        self.cluster = self.enterContext(Cluster(self.folder, nats.url, arguments))
        self.cluster.environment = environment
        self.first = self.cluster.add()
        self.first.adopt(self.app.process, self.app.data / "log")
        self.cluster.start([None, None])

    def visitor_away_from_the_gateway(self):
        """The gateway knows only the first node, which `start` would bring back if it died."""
        while True:
            visitor = Visitor(self.app)
            home = self.cluster.home_of(f"chat_w{visitor.name}")
            if home is not self.first:
                return visitor, home

    def test_a_conversation_goes_on_when_its_node_is_killed(self):
        ann, home = self.visitor_away_from_the_gateway()
        with ann:
            ann.ask("flight and hotel from Oslo to Riga, 3-9 March", "the best of")
            ann.ask("book it", "Shall I")
            self.assertEqual(home.call("GET", f"/agents/chat_w{ann.name}", headers={
                "Authorization": f"Bearer {self.cluster.environment['TENET_TOKEN']}"}).status, 200)
            home.end()
            ann.ask("yes", "Booked")
            self.assertEqual(len(self.app.bookings(ann)), 3)  # Two flights and the hotel.
            ann.ask("only a car", "the best of")
