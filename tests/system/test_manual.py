"""The manual against the product: its commands, its links and its pages of errors."""

import json
import re
import shlex
import subprocess

from boards import LoopbackBoard
from support import ARMBUILD, CHECKOUT, ArmbuildTest, save_model


class Manual(ArmbuildTest):
    def setUp(self):
        super().setUp()
        self.need_checkout()
        self.need_modules("yaml")

    def test_the_pages_of_errors_are_those_of_the_rules(self):
        self.finish(self.start([CHECKOUT / "scripts/error-pages", "made"]))
        made, kept = ({path.name: path.read_text() for path in folder.iterdir()}
                      for folder in (self.home / "made", CHECKOUT / "docs/errors"))
        self.assertEqual(made, kept, "run scripts/error-pages")

    def test_explain_leads_to_the_page_that_a_search_does(self):
        index = (CHECKOUT / "docs/errors/README.md").read_text()
        listed = re.findall(r"^- \[`+ ?(.*?) ?`+\]\((.*)\.md\)$", index, re.M)
        self.assertGreater(len(listed), 40)
        for line, kind in listed:
            with self.subTest(line):
                answer = json.loads(subprocess.check_output([ARMBUILD, "explain", "--json"], input=line, text=True))
                self.assertEqual([found["kind"] for found in answer["findings"] + answer["warnings"]][:1], [kind])

    def test_the_commands_of_the_walk_throughs_are_taken(self):
        """A build is only planned, and the board is this machine. pip stands in for itself, since there is no index."""
        LoopbackBoard(self)
        self.write("board/ssh_config", (self.home / "board/ssh_config").read_text().replace("Host board", "Host *"))
        for name in ("app.py", "requirements.txt", "my_model.py", "labels.txt", "photos/1.jpg", "project/setup.py",
                     "build.log", "site/torch/__init__.py",
                     "site/torch-2.5.0a0+872d972e41.nv24.8.dist-info/METADATA"):
            self.write(name, "")
        save_model(self.home / "my_model.pt", "")
        self.environment["PYTHONPATH"] = str(self.home / "site")
        self.write("board/bin/pip", "#!/bin/sh\n").chmod(0o755)
        pages = "".join((CHECKOUT / name).read_text()
                        for name in ("README.md", "docs/walkthroughs.md", "docs/your-board.md", "docs/applications.md"))
        commands = re.findall(r"^    +(?:\$ )?(?:armbuild|scripts/run) (.*)", pages.replace("pi@", ""), re.M)
        self.assertGreater(len(commands), 15)
        # `status` needs a build before it.
        for command in sorted(set(commands), key=lambda command: not command.startswith("run")):
            words = shlex.split(command, comments=True)
            with self.subTest(command):
                if words[0] == "run":
                    self.armbuild("run", "--swap", "off", *words[1:])
                elif words[0] in ("plan", "status", "list", "explain"):
                    self.armbuild(*words)
                else:
                    self.armbuild("plan", *words[words[0] == "build":])

    def test_every_link_leads_to_a_page_and_a_heading(self):
        for page in [CHECKOUT / "README.md", *(CHECKOUT / "docs").rglob("*.md")]:
            for name, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
                with self.subTest(page=page.name, link=f"{name}#{anchor}"):
                    headings = re.findall(r"^#+ (.*)", (page.parent / name if name else page).read_text(), re.M)
                    anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
                    self.assertIn(anchor, ["", *anchors])
