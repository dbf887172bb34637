"""more_shards.py, on small generators in the manner of PyTorch's."""

import sys

from support import CHECKOUT, ArmbuildTest

TRACE = """
def write_sharded(name, *_, num_shards):
    print(name, num_shards)

write_sharded(
    "Other.cpp",
    num_shards=2,
)
write_sharded(
    "TraceType.cpp",
    [],
    num_shards={},
)
"""


def listed(count):
    return "list(APPEND ALL\n" + "".join(f'  "${{TOP}}/TraceType_{number}.cpp"\n' for number in range(count)) + ")\n"


class Shards(ArmbuildTest):
    def shard(self, count, cmake):
        self.need_checkout()
        generator = self.write("tools/autograd/gen_trace_type.py", TRACE.format(count))
        files = self.write("caffe2/CMakeLists.txt", cmake)
        said = self.finish(self.start([sys.executable, "-B", CHECKOUT / "recipes/pytorch/more_shards.py"])).stdout
        return "TraceType" in said, self.finish(self.start([sys.executable, generator])).stdout, files.read_text()

    def test_the_generator_and_cmake_get_the_same_count_and_never_a_lower_one(self):
        for before, after in ((5, 16), (20, 20)):
            self.assertEqual(self.shard(before, listed(before)),
                             (False, f"Other.cpp 2\nTraceType.cpp {after}\n", listed(after)))

    def test_neither_is_changed_where_cmake_names_the_files_in_another_way(self):
        self.assertEqual(self.shard(5, "include(files.cmake)\n"),
                         (True, "Other.cpp 2\nTraceType.cpp 5\n", "include(files.cmake)\n"))
