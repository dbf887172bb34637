"""What `plan` expects a build to take."""

from support import ArmbuildTest

TREE = "description: d\nproduct: tree\npackage: [[a]]\n"
RECIPE = TREE + """disk: 100M
costs: {gcc: core.tsv}
features:
  extra: {description: d, default: no, costs: {clang: extra.tsv}}
  gpu: {description: d, default: no, unmeasured: yes}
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

    def test_an_unmeasured_feature_is_named_when_it_is_on(self):
        self.assertEqual(self.expected()["not_counted"], [])
        self.assertEqual(self.expected("--enable", "gpu,part")["not_counted"], ["gpu", "helper"])

    def test_the_disk_is_that_of_the_libraries_too(self):
        self.assertEqual(self.expected()["disk_bytes"], 100 << 20)
        self.assertEqual(self.expected("--enable", "part")["disk_bytes"], 130 << 20)
