"""Opens the store that each released format left under tests/formats, and goes on from it."""

import re
import shutil

from workspace import ROOT, WorkspaceTest

FORMATS = sorted((ROOT / "tests/formats").iterdir())


class StoredFormats(WorkspaceTest):
    def each_format(self):
        for stored in FORMATS:
            shutil.rmtree(self.folder)
            shutil.copytree(stored, self.folder)
            yield (stored / "expected.txt").read_text()

    def resume(self):
        result = self.tenet("run", ".", "--clock", "virtual", "--state", "state.db")
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def test_the_present_format_has_a_stored_file(self):
        self.write("a.asl", "here.")
        self.tenet("run", "a.asl", "--state", "new.db")
        heading = self.tenet("export", "new.db").stdout.splitlines()[0]
        self.assertEqual(re.search(r'"format": ?(\d+)', heading)[1], FORMATS[-1].name)

    def test_it_goes_on_to_the_end(self):
        for expected in self.each_format():
            result = self.resume()
            self.assertEqual((result.stdout, result.stderr), (expected, ""))

    def test_running_plans_need_only_their_stored_text(self):
        for expected in self.each_format():
            for source in self.folder.glob("*.asl"):
                source.write_text(source.read_text().replace(".print(", ".print(new, "))
            printed = self.resume().stdout
            self.assertIn("[clerk] unwound", printed)
            self.assertIn("[planner] newworn", printed)
            self.assertEqual(sorted(printed.replace("] new", "] ").splitlines()),
                             sorted(expected.splitlines()))
