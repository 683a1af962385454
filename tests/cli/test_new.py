"""`tenet new`."""

from workspace import WorkspaceTest


class NewTest(WorkspaceTest):
    def files(self):
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*"))

    def test_the_project_runs_passes_its_tests_and_is_clean(self):
        self.write("deep/keep.txt", "kept")
        for name in ("shop", "My-Shop_2", "agents", "deep/shop/"):
            with self.subTest(name):
                self.assertEqual(self.tenet("new", name).returncode, 0)
                for command, output in (
                    ("run", "[customer] got 2 bolts\n[customer] too few bolts are left\n"),
                    ("test", "2 passed, 0 failed\n"),
                    ("check", "4 files checked: no problems\n"),
                ):
                    ran = self.tenet(command, name)
                    self.assertEqual((ran.returncode, ran.stdout + ran.stderr), (0, output))
        self.assertIn("MAS My_Shop_2 {", (self.folder / "My-Shop_2/My-Shop_2.mas2j").read_text())

    def test_its_test_fails_once_the_agent_is_wrong(self):
        self.tenet("new", "shop")
        clerk = self.folder / "shop/clerk.asl"
        clerk.write_text(clerk.read_text().replace("Left - Count", "Left + Count"))
        self.assertEqual(self.tenet("test", "shop").returncode, 1)

    def test_a_bad_name_makes_nothing(self):
        for name in ("", ".", "..", "2fast", "a b", "a;b", "café", ".hidden", "x" * 101):
            with self.subTest(name):
                refused = self.tenet("new", name)
                self.assertEqual(refused.returncode, 2)
                self.assertIn("cannot name a project", refused.stderr)
        refused = self.tenet("new", "missing/shop")
        self.assertEqual(refused.returncode, 2)
        self.assertIn("cannot make missing/shop: No such file", refused.stderr)
        self.assertEqual(self.files(), [])

    def test_what_exists_is_left_alone(self):
        self.write("folder/clerk.asl", "mine.")
        self.write("file", "mine.")
        (self.folder / "link").symlink_to("nowhere")
        before = self.files()
        for name in ("folder", "file", "link"):
            with self.subTest(name):
                refused = self.tenet("new", name)
                self.assertEqual(refused.returncode, 2)
                self.assertIn(f"{name} exists already", refused.stderr)
        self.assertEqual(self.files(), before)
        self.assertEqual((self.folder / "folder/clerk.asl").read_text(), "mine.\n")
