"""What plan says of --model, with files that are made without PyTorch. slow_models.py has the real ones."""

import importlib
import json
import pickle
import sys
import zipfile
from unittest import mock

from support import CHECKOUT, ArmbuildTest, ProjectTest, save_model

TENSOR = "ctorch._utils\n_rebuild_tensor_v2\n)R"
PACKED = "c__torch__.torch.classes.quantized\nLinearPackedParamsBase\n)R({}Ntb."
WEIGHTS = {"code/__torch__.py": None, "constants.pkl": None}
STFT = """def stft(x: Tensor, n: int, hop: Optional[int]=None, {}) -> Tensor:
  return torch.stft(x, n, hop, None, None, False, seventh, True, None)"""


def graph(operator, *arguments, modules=""):
    node = {"target": f"torch.ops.aten.{operator}.default", "inputs": [{"name": name} for name in arguments],
            "metadata": {"nn_module_stack": modules}}
    return json.dumps({"nodes": [node], "torch_version": "2.14.1"})


def module(name):
    with mock.patch.object(sys, "path", [str(CHECKOUT / "recipes/pytorch/models"), *sys.path]):
        return importlib.import_module(name)


class Signatures(ArmbuildTest):
    def fitting(self, code):
        self.need_checkout()
        release = module("release").release_of("2.6.0")
        return [release.takes(use) for use in module("script_calls").uses_in(code)]

    def test_calls_that_fit(self):
        for code in ("torch.relu(x)", "torch.relu(x, )", 'torch.gelu(x, approximate="tanh")', "torch.add(a, b, out=c)",
                     'torch.format("{}, (", a, b, c)', "torch.relu(f(a, b=[c, {d: (e, f)}]))", "ops.prim.dtype(x)",
                     'torch.relu("\\", torch.no(")', "torch.uniform_(x, from=0.)", 'torch.pad(x, p, mode, None)',
                     "torch.linspace(0, 1)",  # as files of format 7 have it
                     STFT.format("seventh: str"), "def f(seventh: bool):\n  pass\n" + STFT.format("other: int")):
            with self.subTest(code):
                self.assertEqual(self.fitting(code), [True])

    def test_calls_that_do_not(self):
        for code in ("torch.relu()", "torch.relu(x, y)", "torch.relu(x, fast=True)", "torch.mm(a, b, 6)",
                     "torch.pad(x, p, None)", "torch.pad(x, p, 1)", STFT.format("seventh: Optional[bool]=None")):
            with self.subTest(code):
                self.assertEqual(self.fitting(code), [False])

    def test_other_names_are_no_operators(self):
        self.assertEqual(self.fitting("__torch__.torch.mine(x); self.torch.mine(x); mytorch.mine(x))]"), [])


class Files(ArmbuildTest):
    def contents(self, content):
        self.need_checkout()
        (self.home / "m.pt").write_bytes(content)
        return module("contents").contents_of(self.home / "m.pt")

    def test_every_changed_byte_is_read_or_refused_in_words(self):
        save_model(self.home / "whole.pt", "torch.relu(x)", {"data.pkl": PACKED.format(TENSOR)})
        whole, refused = (self.home / "whole.pt").read_bytes(), 0
        for index in range(len(whole)):
            try:
                self.contents(whole[:index] + bytes([whole[index] ^ 0x81]) + whole[index + 1:])
            except ValueError as fault:
                self.assertRegex(str(fault), "^is (cut short or damaged|no model)")
                refused += 1
        self.assertGreater(refused, 100)

    def test_files_from_before_zip_in_every_protocol(self):
        for protocol in range(2, 6):
            head = b"".join(pickle.dumps(each, protocol) for each in (0x1950a86a20f9469cfc6c, 1001, {"little": True}))
            weights = pickle.dumps({"epoch": 3, "losses": [0.5, (1, 2, 3, 4)], "loop": None}, protocol)
            self.assertEqual(self.contents(head + weights).kind, "a state dict")
            self.assertEqual(self.contents(head + pickle.dumps(json.JSONEncoder(), protocol)).python_class,
                             "json.encoder.JSONEncoder")
            self.assertRaisesRegex(ValueError, "cut short", self.contents, head + weights[:-3])

    def test_too_much_code_is_left_unread(self):
        save_model(self.home / "large.pt", " " * (33 << 20))
        self.assertIn("too much code", self.contents((self.home / "large.pt").read_bytes()).kind)


class Plan(ArmbuildTest):
    def plan(self, *models, options=()):
        plan = self.json("plan", "--profile", "rpi-zero", *options, *(f"--model={name}" for name in models))
        self.said = {"obstacle": [each for each in plan["obstacles"] if "cannot load" in each],
                     "warning": plan["warnings"],
                     "choice": [f"{each['value']} ({each['reason']})" for each in plan["choices"]]}
        return plan

    def expect(self, kind, pattern):
        self.assertRegex("\n".join(self.said[kind]), pattern)

    def save(self, name, code="", members=()):
        save_model(self.home / name, code, members)
        return name

    def export(self, name, program, version="8.2"):
        with zipfile.ZipFile(self.home / name, "w") as archive:
            archive.writestr("serialized_exported_program.json", program)
            archive.writestr("version", version)
        return name

    def test_each_obstacle_names_its_cause_and_a_way_out(self):
        upsample = "torch._upsample_lanczos2d_aa(x)"
        nested = "fn_0,getattr(getattr(fn, '0'), '1'),Conv2d"
        cases = {
            self.save("up.pt", upsample): r"aten::_upsample_lanczos2d_aa, .*torch\.jit\.trace",
            self.save("traced.pt", upsample, {"traced_inputs.pkl": "}."}): "has to do without",
            self.save("audio.pt", STFT.format("seventh: bool")): r"aten::stft with 9 arguments.*torch\.jit\.trace",
            self.save("new.pt", "", {"version": "11"}): "format is 11.*save it with PyTorch 2.6.0",
            self.save("class.pt", "a : __torch__.torch.classes.quantized.New"): "quantized.New",
            self.save("mobile.pt", "ops.prepacked.linear_clamp_run(x, p)"): "without optimize_for_mobile",
            self.save("dnn.pt", "ops.prim.ConstantMKLDNNTensor()"): "without optimize_for_inference",
            self.save("half.pt", "", {"data.pkl": PACKED.format(TENSOR)}): "dtype=torch.qint8",
            self.save("int8.pt", "", {"data.pkl": PACKED.format("N")}): "--enable qnnpack",
            self.save("new.pt2", "", {"archive_format": "pt2", "models/model.json": graph("relu", "self")}):
                "of PyTorch 2.14.1.*export it with PyTorch 2.6.0",
            self.export("old.pt2", graph("relu", "self"), "5.1"): "whose format 2.6.0 does not read",
            self.export("hash.pt2", graph("hash_tensor", "self")): "aten::hash_tensor",
            self.export("nested.pt2", graph("relu", "self", modules=nested)): r"nn\.Sequential",
        }
        self.plan(*cases, options=["--preset", "minimal"])
        self.assertEqual(len(self.said["obstacle"]), len(cases))
        for name, pattern in cases.items():
            self.expect("obstacle", f"cannot load {name}: .*{pattern}")

    def test_a_build_ends_before_it_has_a_work_directory(self):
        said = self.armbuild("--profile", "rpi-zero", "--workdir", "work", "--model",
                             self.save("m.pt", "torch.hash_tensor(x)"), status=3).stderr
        self.assertIn("aten::hash_tensor", said)
        self.assertFalse((self.home / "work/source").exists())

    def test_what_may_load_is_not_refused(self):
        gpu = "(Vstorage\nNV0\nVcuda:0\nI1\ntQ."
        plan = self.plan(self.save("int8.pt", "torch.relu(x)", {"data.pkl": PACKED.format("N")}), "./int8.pt",
                         self.save("nms.pt", "ops.torchvision.nms(a, b, 0.5)"),
                         self.save("own\n.pt", "a : __torch__.torch.classes.mine.Thing"),
                         self.save("gpu.pt", "", {"data.pkl": gpu}))
        self.assertEqual(self.said["obstacle"], [])
        self.assertIn("selective", plan["features"])
        self.assertEqual(sum("int8.pt, TorchScript (PyTorch 2.6.0 can load it)" in each
                             for each in self.said["choice"]), 1)
        for pattern in ("torchvision::nms.*--with torchvision", r"own\?\.pt uses mine\.Thing", "gpu.pt.*map_location"):
            self.expect("warning", pattern)

    def test_what_armbuild_cannot_know_is_not_refused(self):
        self.save("m.pt", "torch.hash_tensor(x)")
        self.plan("m.pt", options=["--version", "2.10.0"])
        self.assertEqual(self.said["obstacle"], [])
        self.expect("choice", "not checked: .* 2.10.0")
        self.expect("warning", "cannot be cut down to a model, as it can with --version 2.6.0")
        plan = self.plan("m.pt", options=["--set", "USE_FBGEMM=ON", "--disable", "selective"])
        self.assertEqual(self.said["obstacle"], [])
        self.expect("warning", "unless .* aten::hash_tensor")
        self.assertNotIn("selective", plan["features"])

    def test_a_file_without_operators_gets_the_whole_wheel_and_nothing_of_it_is_run(self):
        (self.home / "m.safetensors").write_bytes(b'\7\0\0\0\0\0\0\0{"a":1}')
        cases = {self.save("m.pth", "", {**WEIGHTS, "data.pkl": TENSOR + "."}): "a state dict",
                 self.save("whole.pt", "", {**WEIGHTS, "data.pkl": "cos\nmkdir\n(Vran\ntR."}): "a pickle",
                 self.export("m.pt2", graph("relu", "self", "fast")): "an exported program",
                 "m.safetensors": "a state dict", self.write("m.ff", "1234PTMF").name: "TorchScript as a FlatBuffer"}
        plan = self.plan(self.save("script.pt"), *cases)
        self.assertEqual(plan["features"], self.json("plan", "--profile", "rpi-zero")["features"])
        self.assertEqual(self.said["obstacle"], [])
        for name, kind in cases.items():
            self.expect("warning", f"{name} is {kind}.*not cut down")
        self.expect("warning", "m.pt2 gives aten::relu other arguments")
        self.assertFalse((self.home / "ran").exists())

    def test_the_weights_of_all_models_and_pytorch_are_held_against_the_memory(self):
        for name in ("a.pt", "b.pt"):
            self.save(name)
            with zipfile.ZipFile(self.home / name, "a") as archive:
                archive.writestr("m/data/0", "")
                archive.getinfo("m/data/0").file_size = 230 << 20  # weights are never read
        self.plan("a.pt")
        self.expect("choice", "230 MiB, which fit the board's 512 MiB")
        self.plan("a.pt", "b.pt")
        self.expect("warning", r"weights \(460 MiB\) do not fit")

    def test_what_is_no_model_ends_the_command(self):
        for name, words in ((self.write("notes.txt", "hello"), "no model that PyTorch has saved"),
                            (self.write("lfs.pt", "version https://git-lfs.github.com/spec/v1"), "git lfs pull"),
                            (self.export("m.pt2", "[" * 100_000), "damaged")):
            self.assertIn(words, self.armbuild("plan", "--model", name, status=2).stderr)


class Checks(ProjectTest):
    def test_each_model_is_checked_and_again_when_one_has_changed(self):
        self.project(1)
        self.write("mine/read.py", "")
        self.write("mine/recipe.yaml",
                   "format: 5\ndescription: d\nproduct: tree\npackage: [[cmake, --install, $build]]\n"
                   "variables: {CMAKE_INSTALL_PREFIX: $out}\npresets: {inference: {lacks: nothing}}\n"
                   "features: {selective: {description: d, default: no}}\n"
                   "models: {read: read.py, verify: [[sh, -c, 'cat \"$@\" >../seen', sh, $model]]}\n")
        models = ("--model", self.write("a/m.pt", "one "), "--model", "m.pt")
        for content in ("two", "three"):
            self.write("m.pt", content)
            self.build(*models, recipe="./mine")
            self.assertEqual((self.home / "seen").read_text(), f"one {content}")
        self.armbuild("clean", "--workdir", "work")
        self.assertFalse((self.home / "work").exists())
