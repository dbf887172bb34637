"""Slow tier: a cross build's libraries and tools, from the store. Needs a Debian mirror."""

import subprocess

from servers import tarball
from support import events
from test_units import Units

GENERATOR = """cmake_minimum_required(VERSION 3.18)
project(two C)
if(NOT CMAKE_CROSSCOMPILING)
  add_executable(generate generate.c)
  install(TARGETS generate)
else()
  execute_process(COMMAND generate OUTPUT_FILE ${CMAKE_BINARY_DIR}/two.c COMMAND_ERROR_IS_FATAL ANY)
  add_library(two ${CMAKE_BINARY_DIR}/two.c)
  install(TARGETS two)
  install(FILES two.h DESTINATION include)
endif()
"""


class CrossStore(Units):
    def compiled_in_two_work_directories(self, wrap):
        self.need("qemu-arm")
        self.share_cache()
        del self.environment["ARMBUILD_STORE_SIZE"]  # the recipes name this test's port, so their keys are new
        for language in ("C", "CXX"):
            del self.environment[f"CMAKE_{language}_COMPILER_LAUNCHER"]  # it is outside the root
        self.server.files["/two.tar.gz"] = tarball({
            "CMakeLists.txt": GENERATOR,
            "two.h": "int two(void);\n",
            "generate.c": '#include <stdio.h>\nint main(void) { puts("int two(void) { return 20; }"); }\n'})
        self.recipe("two", f"upstream: {{archive: '{self.server.url}/two.tar.gz', versions: [1.0.0]}}\n"
                           "rules: [{when: {cross: yes}, reason: r, runs: [two]}]\n")
        compiled = []
        for work in ("first", "second"):
            command = self.command("--profile", "rpi-zero", "--workdir", work, "--json", recipe="top")
            started = events(self.finish(self.start(wrap(command))).stdout, "stage-started")
            compiled.append(sorted(event["stage"] for event in started if event["stage"].endswith(" compile")))
            emulated = ["qemu-arm", "-L", f"{work}/cross/sysroot", "out/bin/demo"]
            self.assertEqual(subprocess.check_output(emulated, cwd=self.home), b"30")
        self.assertEqual(compiled[0], ["one compile", "two compile", "two-native compile"])
        return compiled[1]

    def test_the_second_work_directory_compiles_no_library(self):
        self.assertEqual(self.compiled_in_two_work_directories(list), [])

    def test_without_namespaces_only_the_tool_is_compiled_again(self):
        """It holds the path of its loader."""
        self.assertEqual(self.compiled_in_two_work_directories(self.without_privileges), ["two-native compile"])
