"""The list of operators that a selective build of PyTorch gives to the code generators, and --model."""

import json
import sys
from pathlib import Path

from support import CHECKOUT, ArmbuildTest, ProjectTest, save_model

FUNCTIONS = """
- func: hypot(Tensor self, Tensor other) -> Tensor
- func: lerp_.Scalar(Tensor(a!) self, Tensor end, Scalar weight) -> Tensor(a!)
  autogen: lerp.Scalar_out, lerp_functional
- func: trace(Tensor self) -> Tensor
- func: blur(Tensor self) -> Tensor
  dispatch:
    CPU, CUDA: blur_anywhere
    SparseCPU: blur_sparse
- func: blur_(Tensor(a!) self) -> Tensor(a!)
- func: edges(Tensor self) -> Tensor
  structured_delegate: find_edges.out
- func: find_edges.out(Tensor self, Tensor(a!) out) -> Tensor(a!)
  dispatch:
    CPU: find_edges_cpu
""" + "".join(f"- func: {name}() -> Tensor\n" for name in "a b c d e f g h i unused".split())
LISTED = "aten/src/ATen/native/native_functions.yaml"
KERNELS = """
namespace at::native {
namespace {
Tensor helper(Tensor x) { return at::a_out(x, x); /* at::unused(x) } */ }
}
#define BOTH(x) \\
    x.b()
Tensor blur_anywhere(Tensor x) { if (x) { check("at::unused(x) }"); } std::unused(x); return BOTH(helper(x)); }
Tensor blur_sparse(Tensor x) { return at::unused(x); }
TORCH_META_FUNC(find_edges)(Tensor x) { x->c(); run<Cell>(x); }
template <class T> struct Cell : Base<T> { void operator()(Tensor x) { x.h(); } };
#define MADE(name, word) Tensor name(Tensor x) { return x.i(); }
MADE(h, 1)
TORCH_IMPL_FUNC(find_edges_cpu)(Tensor x) { reduce(x, edges_stub); }
Tensor a(Tensor x) { return at::symint::d<int>(x); }
}
"""
OTHER_KERNELS = """
static Tensor helper(Tensor x) { return at::unused(x); }
void fast_edges(Tensor x) { x.e(); }
REGISTER_DISPATCH(edges_stub, &fast_edges);
"""


class Selection(ArmbuildTest):
    def select(self, names, status=0, of_the_model=""):
        self.need_checkout()
        self.write("model-operators.txt", of_the_model)
        return self.finish(self.start([sys.executable, CHECKOUT / "recipes/pytorch/select_operators.py",
                                       self.write(LISTED, FUNCTIONS), self.home, names]), status)

    def of_a_model(self, *codes):
        self.need_checkout()
        models = [self.home / f"{index}.pt" for index in range(len(codes))]
        for model, code in zip(models, codes):
            save_model(model, code)
        self.write(LISTED, FUNCTIONS)
        self.write("aten/src/ATen/native/Blur.cpp", KERNELS)
        self.write("aten/src/ATen/native/cpu/Other.cpp", OTHER_KERNELS)
        self.write("aten/src/ATen/native/quantized/cpu/q.cpp", 'm.impl(NAME("quantized::small.new"), at::f(x));')
        self.write("torch/csrc/jit/serialization/unpickler.cpp", "void load() { at::g(); }")
        self.finish(self.start([sys.executable, "-B", CHECKOUT / "recipes/pytorch/model_operators.py", *models,
                                "result"]))
        return (self.home / "result").read_text().split()

    def test_a_model_keeps_what_its_operators_call_and_no_more(self):
        self.assertEqual(self.of_a_model("torch.blur_(x)"), ["a", "b", "blur", "blur_", "d", "g"])
        self.assertEqual(self.of_a_model("ops.aten.edges(torch.len(x))"), "c e edges find_edges g h i".split())
        self.assertEqual(self.of_a_model("ops.quantized.small(x)"), ["f", "g"])
        self.assertEqual(self.of_a_model("ops.quantized.small(x)", "torch.trace(x)"), ["f", "g", "trace"])

    def test_the_models_operators_join_those_given(self):
        self.assertEqual(self.select("hypot", of_the_model="trace\n").stdout, self.select("hypot,trace").stdout)

    def test_every_spelling_selects_the_same_and_the_basic_operators_too(self):
        path = self.select("hypot,lerp_,lerp").stdout
        selected = json.loads(Path(path.strip()).read_text())["operators"]
        self.assertLessEqual({"aten::hypot", "aten::lerp_", "aten::lerp", "aten::empty", "aten::size"}, set(selected))
        self.assertNotIn("aten::trace", selected)
        for names in ("aten::lerp.Scalar_out, torch.ops.aten.hypot;lerp_.Scalar,", "torch.hypot\r\nlerp_ lerp\r\n"):
            self.assertEqual(self.select(names).stdout, path)
        self.assertNotEqual(self.select("hypot").stdout, path)

    def test_no_name_and_a_wrong_name_are_refused(self):
        self.assertIn("--set OPERATORS=", self.select(" ", status=1).stderr)
        self.assertIn("no operator 'hipot'; did you mean 'hypot'?", self.select("trace,hipot", status=1).stderr)
        self.assertIn("no operator 'Scalar_out'", self.select("Scalar_out", status=1).stderr)


class Model(ProjectTest):
    def test_the_recipe_gets_the_model_again_whenever_it_has_changed(self):
        self.project(1, extra="install(FILES seen DESTINATION .)")
        self.write("mine/recipe.yaml",
                   "format: 4\ndescription: d\nproduct: tree\npackage: [[cmake, --install, $build]]\n"
                   "variables: {CMAKE_INSTALL_PREFIX: $out}\npresets: {inference: {lacks: nothing}}\n"
                   "features: {selective: {description: d, default: no, prepare: [[cp, $model, seen]]}}\n")
        model = self.home / "my $model; 1.pt"
        for code in ("one", "another"):
            save_model(model, code)
            self.build("--model", model, recipe="./mine")
            self.assertEqual((self.home / "out/seen").read_bytes(), model.read_bytes())
        self.assertNotIn("starting", self.build("--model", model, recipe="./mine").stderr)
        self.assertEqual((self.home / "work/model").read_bytes(), model.read_bytes())
        self.armbuild("clean", "--workdir", "work")
        self.assertFalse((self.home / "work").exists())

    def test_a_model_is_refused_where_it_would_be_ignored(self):
        save_model(self.home / "model.pt", "")
        self.assertIn("leave --model out", self.armbuild("dlib", "--model", "model.pt", status=2).stderr)
        self.write("mine.yaml", "description: d\nproduct: tree\npackage: [[make]]\n"
                                "features: {selective: {description: d, default: no}}\n"
                                "presets: {inference: {lacks: nothing}}\n")
        self.project(1)
        said = self.armbuild("plan", "mine.yaml", "--source", "project", "--model", "model.pt", "--disable",
                             "selective", status=2).stderr
        self.assertIn("--disable turns off", said)

    def test_a_model_brings_the_preset_inference_unless_another_is_named(self):
        save_model(self.home / "model.pt", "")
        plan = ("plan", "--profile", "rpi-zero", "--model", "model.pt")
        self.assertLessEqual({"selective", "qnnpack", "light-import"}, set(self.json(*plan)["features"]))
        self.assertRegex(self.armbuild(*plan).stdout, r"result +a wheel of about \d+ MiB, whose import takes about")
        small, narrow, wide = (self.json(*plan, *words)["expected"]["import_bytes"]
                               for words in ((), ("--disable=small",), ("--disable=small", "--profile=rpi-zero2")))
        self.assertTrue(0 < small < narrow < wide)
        self.assertIsNone(self.json("plan", "dlib")["expected"]["wheel_bytes"])
        for words in ((*plan, "--preset", "minimal"), ("plan", "--preset", "minimal", *plan[1:])):
            self.assertEqual({"selective", "qnnpack"} & set(self.json(*words)["features"]), {"selective"})

    def test_quantized_models_get_plain_kernels_only_where_those_for_neon_will_not_do(self):
        for options, is_plain in (("rpi-zero", True), ("rpi-zero2-32", False), ("rpi-zero2", False),
                                  ("rpi-zero2-32 --disable clang", True)):
            with self.subTest(options):
                plan = self.json("plan", "--preset", "inference", "--profile", *options.split())
                self.assertIn("qnnpack", plan["features"])
                self.assertEqual("libsimde-dev" in plan["build_packages"], is_plain)
