"""The feature small of PyTorch's recipe: where it is on, and its cutting tools with a real compiler."""

import shutil
import sys

from support import CHECKOUT, ArmbuildTest, save_model

RECIPE = CHECKOUT / "recipes/pytorch"
FUNCTIONS = """
- func: blur(Tensor self) -> Tensor
  dispatch:
    CPU: blur_cpu
    SparseCPU: blur_sparse
- func: sharpen(Tensor self) -> Tensor
- func: to_sparse(Tensor self) -> Tensor
"""
KERNELS = r"""
#include <cstdio>
#define REGISTER_DISPATCH(stub, kernel) int (*stub)() = kernel;
#define MAKE(name) \
  static int name##_kernel() { return sizeof #name; } \
  REGISTER_DISPATCH(name##_stub, &name##_kernel)
namespace at::native {
MAKE(wide)
MAKE(narrow)
static int at_import() { return 1; }
static int started = at_import();
struct Weights { int apply(); };
static int for_a_class() { return 10; }
int Weights::apply() { return for_a_class(); }
#ifdef NEVER
int blur_cpu(long) {
#else
int blur_cpu() {
#endif
  Weights weights; /* narrow_stub() } */
  return wide_stub() + weights.apply() + started + sizeof R"(narrow_stub() })";
}
int blur_sparse() { return 100; }
int sharpen() {
#define LATER 3
#pragma GCC unroll 2
  for (int i = 0; i < 2; i++) narrow_stub();
  return narrow_stub();
}
auto deduced() { return LATER; }
}
auto main(int, char** words) -> int try {
  using namespace at::native;
  int (*const all[])() = {blur_cpu, blur_sparse, sharpen, narrow_stub};
  printf("%d", all[*words[1] - '0']());
} catch (const char* name) { printf("no %s", name); }
"""
LEFT_OUT = """
namespace c10 {
[[noreturn]] inline void left_out(const char* name) { throw name; }
[[noreturn]] inline void left_out_operator(const char* name) { throw name; }
}
"""


class Small(ArmbuildTest):
    def setUp(self):
        super().setUp()
        self.need_checkout()
        self.write("aten/src/ATen/native/native_functions.yaml", FUNCTIONS)
        self.write("c10/util/LeftOut.h", LEFT_OUT)

    def python(self, code, status=0):
        code = f"import sys; sys.path += {[str(RECIPE), str(RECIPE / 'small')]}; from pathlib import Path; {code}"
        return self.finish(self.start([sys.executable, "-B", "-c", code]), status)

    def printed(self, *command):
        return self.finish(self.start(command)).stdout

    def test_it_is_on_only_where_nothing_but_the_models_uses_the_wheel(self):
        save_model(self.home / "model.pt", "")
        for options, is_small in (("--model model.pt", True), ("--enable selective --preset inference", False),
                                  ("--model model.pt --with torchvision", False),
                                  ("--model model.pt --product wheel,libtorch", False),
                                  ("--model model.pt --disable small", False)):
            with self.subTest(options):
                plan = self.json("plan", "--profile", "rpi-zero", *options.split())
                self.assertIn("selective", plan["features"])
                self.assertEqual("small" in plan["features"], is_small)

    def test_a_kernel_is_emptied_unless_the_model_reaches_it(self):
        self.write("torch/csrc/jit/serialization/unpickler.cpp", "")
        for code, answers in (("torch.blur(x)", ["32", "no blur_sparse", "no sharpen", "no narrow_kernel"]),
                              ("torch.sharpen(torch.blur(torch.to_sparse(x)))", ["32", "100", "7", "7"])):
            source = self.write("aten/src/ATen/native/Blur.cpp", KERNELS).relative_to(self.home)
            self.python(f"import kernels, model_operators; kernels.cut(model_operators.graph_of({code!r}), "
                        f"{{Path('{source}')}})")
            self.printed("c++", "-std=c++17", "-I.", source, "-o", "kernels")
            self.assertEqual([self.printed("./kernels", str(number)) for number in range(4)], answers)

    def test_the_types_are_those_that_the_model_has_or_makes(self):
        def further(code, pickled="N.", given="", status=0):
            save_model(self.home / "m.pt", code, {"data.pkl": pickled})
            said = self.python(f"import types_kept as t; print(*sorted(t.of(['m.pt'], {code!r}, set(), {given!r}) "
                               "- t.ALWAYS))", status)
            return said.stderr if status else said.stdout.split()

        self.assertEqual(further("torch.to(x5, 6); torch.view(x, [5])"), ["float16"])
        self.assertEqual(further("torch.to(x5, 6)\ntorch.view(x, [5])"), [])
        self.assertEqual(further("torch.zeros([1], dtype=15)", "ctorch\nShortStorage\n."), ["bfloat16", "int16"])
        self.assertEqual(further("torch.stft(x)"), ["complex128", "complex64"])
        self.assertEqual(further("", given="torch.Half, int8"), ["float16", "int8"])
        self.assertIn("no type 'float17'", further("", given="float17", status=1))

    def test_a_case_is_left_out_however_its_type_is_spelt(self):
        header = self.python("import types_kept as t; print(t.header(t.ALWAYS | {'int8'}))").stdout
        types = "kHalf at::kHalf at::ScalarType::BFloat16 kChar ScalarType::Float".split()
        self.write("cases.h", header + "".join(f"AT_DISPATCH_CASE({each}, f(a, b))\n" for each in types))
        cases = self.printed("c++", "-E", "-P", "cases.h").splitlines()
        self.assertEqual(["f(a, b)" in each for each in cases if each], [False, False, False, True, True])

    def test_a_binding_gives_way_to_one_that_says_so(self):
        path = self.write("init.cpp", 'm.def("_pass", [] { return ")"; }).def("_kept", f);\n'
                                      'auto c = py::class_<A<B>>(m, "Gone").def("x", [] { a; });\nafter();\n')
        said = self.python("import bindings; print(*bindings.cut_file(Path('init.cpp'), "
                           "{'functions': '_p.*', 'classes': 'Go.. Other'}))")
        self.assertEqual(said.stdout, "Gone\n")
        self.assertEqual(path.read_text().splitlines()[2:], [
            'm.def("_pass", c10::LeftOutBinding<py::args, py::kwargs>{"_pass"}).def("_kept", f);', ";", "after();"])

    def test_what_a_file_that_is_left_out_defined_gets_a_stand_in(self):
        self.write("cmake/do-nothing.txt", "initGone\n")
        shutil.copy(RECIPE / "small/stand_ins.py", self.home / "cmake")
        self.write("main.cpp", """#include <cstdio>
            namespace torch { void initGone(int); int train(int); struct Node { virtual ~Node(); }; }
            namespace at::_ops { struct to_sparse_dim { static int call(); }; }
            #include <typeinfo>
            int main() {
              torch::initGone(1);
              try { torch::train(1); } catch (const char* name) { puts(name); }
              try { at::_ops::to_sparse_dim::call(); } catch (const char* name) { puts(name); }
              puts(typeid(torch::Node).name());
            }""")
        self.printed("c++", "-std=c++17", "-c", "main.cpp")
        self.printed(sys.executable, "cmake/stand_ins.py", "nm", "c++", "-o", "main", "main.o")
        self.assertEqual(self.printed("./main").split(), ["torch::train", "to_sparse", "N5torch4NodeE"])
