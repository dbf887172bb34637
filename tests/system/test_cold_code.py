"""Which of PyTorch's files are compiled for size, on a small tree with its names."""

import json
import subprocess
from pathlib import Path

from support import CHECKOUT, ArmbuildTest

RECIPE = CHECKOUT / "recipes/pytorch"
GROUPS = {"jit_1": ["torch/csrc/jit/passes/a.cpp", "torch/csrc/jit/passes/b.cpp"],
          "python_1": ["torch/csrc/autograd/init.cpp", "torch/csrc/autograd/python_variable.cpp"]}
ALONE = ["torch/csrc/jit/runtime/interpreter.cpp", "torch/csrc/jit/frontend/lexer.cpp", "aten/src/ATen/native/Add.cpp",
         "torch/csrc/jit/frontend/ir_emitter.cpp", "torch/csrc/autograd/generated/TraceType_12.cpp",
         "torch/csrc/autograd/generated/VariableType_1.cpp"]


class ColdCode(ArmbuildTest):
    def compiled_for_size(self, compiler="clang++", flag="-Oz", build_type="Release", has_groups=True):
        self.need(compiler, "cmake", "ninja")
        top = "csrc/api/pytorch"  # the place of the source must not count
        files = [*ALONE, *sum(GROUPS.values(), [])]
        for name in files:
            self.write(f"{top}/{name}", "")
        self.write(f"{top}/CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\nproject(Torch CXX)\n"
                                            "add_subdirectory(caffe2)\n")
        self.write(f"{top}/caffe2/CMakeLists.txt", f"add_library(torch_cpu {' '.join('../' + name for name in files)})")
        self.write(f"{top}/cmake/unity-groups.txt", "".join(f"{name} {' '.join(GROUPS[name])}\n" for name in GROUPS))
        source = self.home / top
        if has_groups:
            subprocess.check_call(["sh", RECIPE / "add_unity.sh", RECIPE / "unity.cmake"], cwd=source)
        subprocess.check_call(["sh", RECIPE / "add_cold_code.sh", RECIPE / "cold_code.cmake"], cwd=source)
        subprocess.check_output(["cmake", "-GNinja", "-Bbuild", f"-DCMAKE_CXX_COMPILER={compiler}",
                                 f"-DCMAKE_BUILD_TYPE={build_type}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"], cwd=source)
        compiles = json.loads((source / "build/compile_commands.json").read_text())
        self.assertEqual(len(compiles), len(ALONE) + len(GROUPS) if has_groups else len(files))
        return sorted(Path(each["file"]).name for each in compiles
                      if [word for word in each["command"].split() if word.startswith("-O")][-1:] == [flag])

    def test_a_group_is_cold_only_if_all_of_its_files_are(self):
        self.assertEqual(self.compiled_for_size(), ["TraceType_12.cpp", "ir_emitter.cpp", "unity_jit_1_cxx.cxx"])

    def test_without_groups_each_file_is_judged_alone(self):
        self.assertEqual(self.compiled_for_size(has_groups=False),
                         ["TraceType_12.cpp", "a.cpp", "b.cpp", "init.cpp", "ir_emitter.cpp"])

    def test_another_build_type_keeps_its_own_flags(self):
        self.assertEqual(self.compiled_for_size(build_type="Debug"), [])

    def test_gcc_gets_its_own_flag_for_the_same_files(self):
        self.assertEqual(self.compiled_for_size(compiler="g++", flag="-Os"),
                         ["TraceType_12.cpp", "ir_emitter.cpp", "unity_jit_1_cxx.cxx"])
