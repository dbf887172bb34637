"""The libraries behind PyTorch's optional back ends, as far as they can be checked without their sources."""

from support import CHECKOUT, ArmbuildTest

# Shaped like MAGMA's: the list of sources is generated, and the sparse library and the testers come last.
MAGMA = """cmake_minimum_required(VERSION 3.18)
project(MAGMA C)
set(GPU_TARGET "Kepler Maxwell" CACHE STRING "")
include(CMake.src.cuda)
add_library(magma ${sources})
file(WRITE "${CMAKE_BINARY_DIR}/include/magma_config.h" "${GPU_TARGET}")
add_custom_target( lib DEPENDS magma )
add_executable(tester absent.c)
"""


class Planned(ArmbuildTest):
    def libraries(self, *options):
        plan = self.json("plan", "--bundle", "off", *options)
        built = [choice["value"] for choice in plan["choices"] if choice["topic"] == "libraries"]
        return " ".join(built).split(), plan["variables"]

    def test_full_builds_acl_before_onednn_on_aarch64_alone(self):
        built, variables = self.libraries("--profile", "rpi-4", "--preset", "full")
        self.assertEqual((built, variables["USE_MKLDNN_ACL"]), (["acl", "onednn"], "ON"))
        for options in (("rpi-4",), ("rpi-zero", "--preset", "full"), ("rpi-4", "--enable", "acl"),
                        ("rpi-4", "--preset", "full", "--disable", "acl")):
            with self.subTest(options):
                built, variables = self.libraries("--profile", *options)
                self.assertEqual((built, variables["USE_MKLDNN_ACL"]), ([], "OFF"))

    def test_the_estimates_count_the_libraries(self):
        self.need_checkout()
        options = ("plan", "--profile", "rpi-4", "--preset", "full", "--disable", "clang", "--jobs", "1",
                   "--bundle", "off")
        whole, alone = self.json(*options), self.json(*options, "--disable", "acl")
        if not whole["cross"]:
            self.skipTest("this machine would go by its own memory")
        tables = [CHECKOUT / "recipes" / name / "costs-gcc.tsv" for name in ("acl", "onednn")]
        rows = [line.split("\t") for table in tables for line in table.read_text().splitlines() if line[0] != "#"]
        self.assertEqual(whole["expected"]["ms"] - alone["expected"]["ms"], sum(int(row[1]) for row in rows))
        self.assertEqual(whole["expected"]["heaviest_job_bytes"], max(int(row[0]) for row in rows) * 1024)
        self.assertGreater(whole["on_board"]["expected_ms"], alone["on_board"]["expected_ms"])
        self.assertGreater(whole["on_board"]["swap"]["file_bytes"], alone["on_board"]["swap"]["file_bytes"])
        self.assertEqual(whole["expected"]["not_counted"], [])

    def test_a_part_without_a_cost_table_is_named(self):
        options = ("plan", "--profile", "rpi-4", "--system", "debian:forky")
        self.assertIn("sleef-native", self.json(*options)["expected"]["not_counted"])
        self.assertIn("(not counting eigen, ", self.armbuild(*options, "--verbose").stdout)

    def test_sve_kernels_are_left_out_only_where_the_cpu_lacks_sve(self):
        self.assertEqual(self.libraries("--profile", "rpi-4")[1]["CXX_SVE_FOUND"], "FALSE")
        self.assertNotIn("CXX_SVE_FOUND", self.libraries("--profile", "graviton3")[1])

    def test_magma_is_built_only_when_asked_for_with_cuda(self):
        for features, wanted in (("cuda,magma", "ON"), ("cuda", "OFF"), ("magma", "OFF")):
            with self.subTest(features):
                built, variables = self.libraries("--source", "upstream", "--version", "2.7.1", "--enable", features)
                self.assertEqual((built, variables["USE_MAGMA"]), (["magma"] * (wanted == "ON"), wanted))

    def test_magma_is_off_without_the_libraries_that_it_calls(self):
        for feature in ("openblas", "openmp"):
            with self.subTest(feature):
                built, variables = self.libraries("--source", "upstream", "--version", "2.7.1", "--enable",
                                                  "cuda,magma", "--disable", feature)
                self.assertEqual((built, variables["USE_MAGMA"]), ([], "OFF"))


class MagmaStandIn(ArmbuildTest):
    def prepare(self, gpu, lists=MAGMA, status=0):
        self.need_checkout()
        self.need("make")
        self.write("CMakeLists.txt", lists)
        self.write("Makefile", "include make.inc\ngenerate:\n\techo 'set(sources a.c)' >CMake.src.$(BACKEND)\n")
        self.write("a.c", "int a;\n")
        self.write("include/magma.h", "")
        return self.finish(self.start(["sh", CHECKOUT / "recipes/magma/prepare.sh", gpu]), status)

    def test_only_the_dense_library_is_built_and_for_one_gpu(self):
        self.prepare("8.7")
        self.finish(self.start(["cmake", "-G", "Ninja", "-B", "build", f"-DCMAKE_INSTALL_PREFIX={self.home}/out"]))
        self.finish(self.start(["ninja", "-C", "build", "install"]))
        self.assertEqual(sorted(path.name for path in self.home.glob("out/*/*")),
                         ["libmagma.a", "magma.h", "magma_config.h"])
        self.assertEqual((self.home / "out/include/magma_config.h").read_text(), "sm_87")

    def test_an_unknown_gpu_and_an_unknown_layout_are_refused(self):
        self.assertIn("as in gpu: 8.7", self.prepare("", status=1).stderr)
        self.assertIn("--disable magma", self.prepare("8.7", "project(MAGMA C)\n", status=1).stderr)
