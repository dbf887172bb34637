"""`make install`, and what comes with it."""

import shutil

from support import ARMBUILD, CHECKOUT, ProjectTest


class Installed(ProjectTest):
    def setUp(self):
        super().setUp()
        self.need_checkout()

    def test_an_install_runs_a_build_and_leaves_nothing_when_it_is_removed(self):
        def make(target):
            self.finish(self.start(["make", "-s", "-C", CHECKOUT, target, f"DESTDIR={self.home}/a b", "PREFIX=/opt"]))
        make("install")
        self.project(1)
        (self.home / "link").symlink_to(self.home / "a b/opt/bin/armbuild")
        self.finish(self.start(["./link", *self.command()[1:]]))
        self.assert_prints(1)
        shown = self.finish(self.start(["./link", "show", "recipe", "pytorch", "--origins"])).stdout
        self.assertIn(f"{self.home}/a b/opt/share/armbuild/recipes/pytorch/recipe.yaml:", shown)
        make("uninstall")
        self.assertEqual([path for path in (self.home / "a b").rglob("*") if not path.is_dir()], [])

    def test_a_program_without_its_files_says_so(self):
        shutil.copy(ARMBUILD, self.home / "alone")
        self.assertIn("parted from its files", self.finish(self.start(["./alone", "list"]), status=3).stderr)

    def test_the_manual_has_every_command_option_and_key(self):
        table = self.json("help")
        names = [entry["name"] for entry in table["commands"] + table["options"]]
        for kind, documents, words in (
                ("", ("man/armbuild.1", "commands.md"), names),
                ("profile", ("man/armbuild-profile.5",), None),
                ("system", ("man/armbuild-system.5",), None),
                ("recipe", ("man/armbuild-recipe.5", "recipe-reference.md"), None)):
            if kind:
                said = self.armbuild("show", kind, self.write("x.yaml", "zzzzzzzzzzzz: 1"), status=2).stderr
                words = said.split("known: ")[1].strip().split(", ")
            self.assertGreater(len(words), 10)
            for document in documents:
                text = (CHECKOUT / "docs" / document).read_text().replace("\\-", "-")
                self.assertEqual([word for word in words if word not in text], [], document)
