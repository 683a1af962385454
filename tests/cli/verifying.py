"""Runs `tenet verify`, and replays each run that it finds."""

import json
from typing import Any

from workspace import ROOT, WorkspaceTest

EXAMPLES = ROOT / "examples" / "verify"
STATUSES = {"holds": 0, "violated": 1, "unknown": 3}


class VerifyTest(WorkspaceTest):
    def verify(self, *arguments: str) -> Any:
        result = self.tenet("verify", *arguments, "--json", "--record", "found.rec")
        self.assertEqual(result.stderr, "")
        finding = json.loads(result.stdout)
        self.assertEqual(result.returncode, STATUSES[finding["verdict"]])
        self.assertNotIn("fault in Tenet", result.stdout)
        if finding["run"] is not None:
            replayed = self.tenet("replay", "found.rec")
            self.assertEqual(replayed.returncode, 0, replayed.stderr)
            self.assertEqual(replayed.stdout.splitlines(), [
                f"[{event['agent']}] {event['text'].removeprefix('prints ')}"
                for event in finding["run"]["events"] if event["text"].startswith("prints ")])
            for blocked in finding["run"]["blocked"]:
                self.assertIn(blocked["text"], replayed.stderr)
        return finding

    def agents(self, **programs: str) -> list[str]:
        for name, text in programs.items():
            self.write(f"{name}.asl", text)
        return [f"{name}.asl" for name in programs]

    def expect(self, paths: list[str], **formulas_by_verdict: list[str]) -> None:
        for verdict, formulas in formulas_by_verdict.items():
            for formula in formulas:
                with self.subTest(formula):
                    finding = self.verify(*paths, "--property", formula)
                    self.assertEqual((finding["verdict"], finding["deadlock"]), (verdict, False),
                                     finding["because"])
