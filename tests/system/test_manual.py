"""The manual against the product: its commands, its links and its pages of errors."""

import json
import re
import shlex
import subprocess

from applications import ApplicationTest
from boards import LoopbackBoard
from support import ARMBUILD, CHECKOUT, ArmbuildTest, save_model, save_onnx

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


def commands_in(text):
    """The words after `armbuild`, of each line that a reader would paste."""
    lines = re.findall(r"^    +(?:\$ )?(?:armbuild|scripts/run) (.*)", text.replace("pi@", ""), re.M)
    return [shlex.split(line, comments=True) for line in dict.fromkeys(lines)]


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

    def test_every_link_leads_to_a_file_and_a_heading(self):
        for page in [CHECKOUT / "CHANGELOG.md", *PAGES, *(CHECKOUT / "docs/errors").iterdir()]:
            for name, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
                with self.subTest(page=page.name, link=f"{name}#{anchor}"):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor:
                        headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
                        self.assertIn(anchor, [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings])

    def test_the_readme_links_every_page(self):
        readme = PAGES[0].read_text()
        self.assertEqual([page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme], [])

    def test_the_pages_that_the_code_names_are_there(self):
        named = subprocess.check_output(["grep", "-rIohE", r"\bdocs/[a-z-]+\.md", ".ci", "recipes", "scripts", "src"],
                                        cwd=CHECKOUT, text=True).split()
        self.assertEqual([name for name in named if not (CHECKOUT / name).exists()], [])


class Guides(ApplicationTest):
    def setUp(self):
        super().setUp()
        self.need_checkout()

    def save_the_files_of_the_first_recipe(self):
        page = (CHECKOUT / "docs/recipes.md").read_text()
        for name, text in re.findall(r"`~/(\S+)`:\n\n```yaml\n(.*?)```", page, re.S):
            self.write(name, text)

    def test_the_commands_are_taken(self):
        """A build is only planned, the board is this machine, and a stand-in is the pip that `run` is given."""
        LoopbackBoard(self)
        self.write("board/ssh_config", (self.home / "board/ssh_config").read_text().replace("Host board", "Host *"))
        for name in ("app.py", "my_model.py", "classify.py", "detect.py", "labels.txt", "photos/1.jpg", "build.log",
                     "project/setup.py", "site/torch/__init__.py",
                     "site/torch-2.5.0a0+872d972e41.nv24.8.dist-info/METADATA"):
            self.write(name, "")
        self.write("project/CMakeLists.txt", "project(p C)\n")
        self.write("Makefile", "all:\n")
        self.finish(self.start(["tar", "czf", "project-1.0.tar.gz", "project"]))
        for name in "pillow numpy filelock fsspec jinja2 networkx setuptools typing_extensions".split():
            self.ready(name, "99")
        self.ready("sympy", "1.13.3")
        self.environment["PYTHONPATH"] = str(self.home / "site")
        self.write("board/bin/pip", "#!/bin/sh\n").chmod(0o755)
        self.save_the_files_of_the_first_recipe()
        commands = commands_in("".join(page.read_text() for page in PAGES if page.name != "explain.md"))
        self.assertGreater(len(commands), 30)
        # `status` needs a build before it.
        for words in sorted(commands, key=lambda words: words[0] != "run"):
            with self.subTest(shlex.join(words)):
                for model in (word for word in words if word.endswith(".pt")):
                    save_model(self.home / model, "")
                for model in [word for word in words if word.endswith(".onnx")]:
                    save_onnx(self.home / model)
                    words.append("--system=debian:trixie")  # which ONNX Runtime needs, whatever this machine is
                self.write("requirements.txt", "pillow\n" + "onnxruntime\n" * ("--model" in words))
                if words[0] == "run":
                    self.armbuild("run", "--swap", "off", *words[1:])
                elif words[0] in ("plan", "status", "list", "show", "clean"):
                    self.armbuild(*words)
                elif words[0] != "costs":  # that follows a real build, below
                    self.armbuild("plan", *words[words[0] == "build":])

    def test_the_first_recipe_builds(self):
        self.need_modules("setuptools", "wheel")
        self.save_the_files_of_the_first_recipe()
        self.write("project/setup.py", "import setuptools\nsetuptools.setup(name='greeter', py_modules=['greeter'])\n")
        self.write("project/greeter.py", "def greet(name):\n    return 'Hello, ' + name\n")
        self.armbuild("greeter", "--source", "project", "--swap", "off", "--workdir", "work", "--disable", "clang")
        self.assertEqual(len(list(self.home.glob("armbuild-out/greeter-*.whl"))), 1)
        self.assertIn("# armbuild cost table", self.armbuild("costs", "--workdir", "work").stdout)
