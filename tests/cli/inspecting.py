"""Starts the inspector, and talks to it as its page does."""

import re
import subprocess
from typing import Any
from urllib.parse import urlencode

from serving import Reply, ServerTest
from workspace import PATIENCE_SECONDS


class InspectorTest(ServerTest):
    def inspect(self, *arguments: str) -> None:
        self.launch(*arguments, "--inspect")

    def inspect_program(self, program: str) -> None:
        """It waits before its first step."""
        self.write("main.asl", program)
        self.inspect("run", "main.asl", "--clock", "virtual")

    def stop(self, process: subprocess.Popen[bytes]) -> None:
        if process.returncode is None:
            process.terminate()
            self.assertIn(process.wait(PATIENCE_SECONDS), (0, 143), self.log)

    @property
    def link(self) -> str:
        self.eventually(lambda: "inspector: " in self.log)
        return str(re.findall(r"^inspector: (.*)$", self.log, re.MULTILINE)[0])

    def request(self, name: str, **query: object) -> Reply:
        return self.call("GET", f"/inspect/{name}?{urlencode(query)}")

    def view(self, name: str, **query: object) -> Any:
        reply = self.request(name, **query)
        self.assertEqual(reply.status, 200, reply.text)
        return reply.json

    def move(self, command: str, **fields: object) -> Any:
        """Gives the status, once it has stopped or has nothing left to do."""
        def is_still() -> bool:
            status = self.view("status")
            return bool(status["state"] != "running" or status["is_idle"])

        reply = self.call("POST", "/inspect/control", {"do": command, **fields})
        self.assertEqual(reply.status, 200, reply.text)
        self.eventually(is_still)
        return self.view("status")

    def add_breakpoint(self, kind: str, target: str) -> Reply:
        return self.call("POST", "/inspect/breakpoints",
                         {"kind": kind, "target": target, "agent": "main"})

    def believed(self, agent: str = "main", **query: object) -> list[str]:
        return [each["term"] for each in self.view("beliefs", agent=agent, **query)["items"]]
