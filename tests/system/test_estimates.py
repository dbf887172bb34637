"""What `plan` expects a build to take."""

from support import ArmbuildTest

TREE = "description: d\nproduct: tree\npackage: [[a]]\n"
RECIPE = TREE + """disk: 100M
costs: {gcc: core.tsv}
features:
  extra: {description: d, default: no, costs: {clang: extra.tsv}}
  gpu: {description: d, default: no}
  part: {description: d, default: no}
libraries:
  helper: {when: {feature: part}}
rules:
  - {when: {with: [extra, gpu]}, reason: r, costs: {gcc: both.tsv}}
"""


class Estimates(ArmbuildTest):
    def setUp(self):
        super().setUp()
        self.write("project/CMakeLists.txt", "")
        self.write("mine/recipe.yaml", RECIPE)
        self.write("mine/libraries/helper.yaml",
                   TREE + "disk: 30M\nversions: {'1': {debian: {package: helper, suite: trixie}}}\n")
        for name, rows in (("core", "1000\t20\ta.o\n2000\t300\tb.o"), ("extra", "3000\t50\ta.o\n10\t4000\tc.o"),
                           ("both", "10\t70000\td.o")):
            self.write(f"mine/{name}.tsv", f"# armbuild cost table, format 1\n{rows}\n")

    def expected(self, *options):
        return self.json("plan", "./mine", "--source", "project", "--jobs", "1", *options)["expected"]

    def test_a_features_table_adds_its_jobs_and_replaces_those_that_it_changes(self):
        plain, extra = self.expected(), self.expected("--enable", "extra")
        self.assertEqual((plain["ms"], plain["heaviest_job_bytes"]), (320, 2000 * 1024))
        self.assertEqual((extra["ms"], extra["heaviest_job_bytes"]), (4350, 3000 * 1024))

    def test_a_rules_table_counts_where_the_rule_applies(self):
        self.assertEqual(self.expected("--enable", "gpu")["ms"], 320)
        self.assertEqual(self.expected("--enable", "extra,gpu")["ms"], 74350)

    def test_a_library_without_a_table_is_named(self):
        self.assertEqual(self.expected()["not_counted"], [])
        self.assertEqual(self.expected("--enable", "part")["not_counted"], ["helper"])

    def test_the_disk_is_that_of_the_libraries_too(self):
        self.assertEqual(self.expected()["disk_bytes"], 100 << 20)
        self.assertEqual(self.expected("--enable", "part")["disk_bytes"], 130 << 20)

    def test_there_is_no_upper_bound_where_work_is_left_out(self):
        plain, partial = self.expected(), self.expected("--enable", "part")
        self.assertEqual((plain["least_ms"], plain["most_ms"], plain["not_measured"]), (160, 512, []))
        self.assertEqual((partial["least_ms"], partial["most_ms"]), (160, None))

    def test_another_compilers_table_makes_a_guess(self):
        self.environment["CXX"] = "clang++"
        guess = self.expected()
        self.assertEqual((guess["ms"], guess["most_ms"], guess["not_measured"]), (320, 1740, ["mine with clang"]))

    def test_times_are_printed_as_coarsely_as_they_are_known(self):
        for minutes, text in ((0.1, "under 1 minute"), (44, "20 minutes to 80 minutes"), (300, "2 hours to 9 hours"),
                              (6000, "2 days to 7 days")):
            self.write("mine/core.tsv", f"# armbuild cost table, format 1\n1\t{int(minutes * 60000)}\ta.o\n")
            said = self.armbuild("plan", "./mine", "--source", "project", "--jobs", "1").stdout
            self.assertIn(f"expected  {text} for", said)

    def test_without_a_table_it_says_that_nothing_was_measured(self):
        self.assertIn("unknown  (nothing was measured", self.armbuild("plan", "cmake", "--source", "project").stdout)


class PyTorchsEstimates(ArmbuildTest):
    PLAN = ("plan", "--profile", "rpi-zero", "--jobs", "1", "--bundle", "off", "--disable", "numpy-wheel",
            "--verbose")

    def expected(self, *options):
        return self.json(*self.PLAN, *options)["expected"]

    def test_it_follows_what_is_left_out(self):
        usual = self.expected()
        self.assertEqual(usual["not_measured"], [])
        self.assertAlmostEqual(self.expected("--enable", "selective")["ms"], usual["ms"] * 0.8, delta=2)
        self.assertLess(self.expected("--preset", "minimal")["ms"], usual["ms"] - 30000)
        self.assertLess(self.expected("--product", "libtorch")["ms"], usual["ms"] - 6 * 60000)

    def test_it_is_twice_as_long_without_precompiled_headers(self):
        self.assertGreater(self.expected("--disable", "pch")["ms"], self.expected()["ms"] * 1.7)

    def test_numpy_is_built_and_counted_only_for_32_bits_and_debian_13(self):
        for options, is_built in ((("rpi-zero",), True), (("rpi-4-32",), True), (("rpi-4",), False),
                                  (("rpi-zero", "--system", "raspios:bookworm"), False),
                                  (("rpi-zero", "--disable", "numpy"), False),
                                  (("rpi-zero", "--product", "libtorch"), False)):
            with self.subTest(options):
                plan = self.json("plan", "--profile", *options)
                self.assertEqual(plan["units"][-1]["role"] == "dependency", is_built)
                self.assertNotIn("numpy", plan["expected"]["not_counted"])

    def test_what_was_never_timed_is_called_a_guess(self):
        self.assertIn("PyTorch 2.9.1", self.expected("--version", "2.9.1")["not_measured"])
        self.assertEqual(self.expected("--disable", "pch")["not_measured"], ["a build without pch"])
        said = self.armbuild(*self.PLAN, "--system", "debian:bookworm", "--version", "1.13.1").stdout
        self.assertRegex(said, r"expected  a guess: .*\(nothing was measured for PyTorch 1.13.1\)")
        self.assertRegex(said, r"on board .*a guess, since nothing was measured there: \d+ hours to \d+ days")

    def test_swap_that_the_board_does_not_need_is_not_listed(self):
        self.assertRegex(self.armbuild("plan", "--profile", "rpi-5", "--verbose").stdout, "on board .*swap: none added")
