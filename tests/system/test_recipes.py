"""What format 4 means for a plan: libraries from the catalog, included files and the built-in clang."""

from support import ArmbuildTest

BASICS = "format: 4\ndescription: d\nproduct: tree\npackage: []\n"


class Recipes(ArmbuildTest):
    def libraries(self, *options):
        choices = self.json("plan", *options)["choices"]
        return [name for choice in choices if choice["topic"] == "libraries" for name in choice["value"].split()]

    def test_a_library_alone_installs_into_out_after_what_it_needs(self):
        for name, needs in (("fmt", []), ("onnx", ["protobuf"]), ("pthreadpool", ["fxdiv"]), ("onednn", ["acl"])):
            with self.subTest(name):
                options = (name, "--system", "debian:trixie", "--out", "there")
                self.assertEqual(self.json("plan", *options)["variables"]["CMAKE_INSTALL_PREFIX"],
                                 str(self.home / "there"))
                self.assertEqual(self.libraries(*options), needs)

    def test_a_users_recipe_replaces_a_shipped_library(self):
        self.write(".config/armbuild/recipes/fxdiv/recipe.yaml",
                   BASICS + "needs: [fmt]\nupstream: {archive: 'https://example.org/f.tar.gz', versions: [1.0.0]}\n")
        self.assertEqual(self.libraries("pthreadpool", "--system", "debian:trixie"), ["fmt", "fxdiv"])

    def test_a_listed_version_need_not_have_three_numbers(self):
        self.write("mine/recipe.yaml", BASICS + "upstream: {archive: 'https://example.org/a.tgz', versions: [12]}\n")
        self.assertEqual(self.json("plan", "./mine")["version"], "12")
        self.assertIn("one of these versions: 12", self.armbuild("plan", "./mine", "--version", "13b", status=2).stderr)

    def test_an_unknown_placeholder_is_traced_to_the_included_file(self):
        self.write("project/CMakeLists.txt", "")
        self.write("mine/recipe.yaml", BASICS + "include: [more.yaml]\n")
        for text in ("variables: {A: $sorce}", "rules: [{when: {}, reason: r, environment: {A: $sorce}}]",
                     "prepare: [[ls, $sorce]]"):
            with self.subTest(text):
                self.write("mine/more.yaml", f"# a comment\n{text}\n")
                said = self.armbuild("plan", "./mine", "--source", "project", status=2).stderr
                self.assertIn("more.yaml:2: unknown placeholder $sorce", said)

    def test_the_recipe_cmake_takes_clang_only_when_asked(self):
        self.write("project/CMakeLists.txt", "")
        options = ("plan", "cmake", "--source", "project", "--system", "debian:trixie")
        self.assertNotIn("CXX", self.json(*options)["environment"])
        self.assertEqual(self.json(*options, "--enable", "clang")["environment"]["CXX"], "clang++")
