"""--model with ONNX's files, which are made here field by field. scripts/models/judge_onnx.py has the real ones."""

import sys

from applications import ApplicationTest
from support import CHECKOUT, ArmbuildTest, ProjectTest, onnx_field as field, save_model, save_onnx

DOUBLE = 11


def node(operator, domain="", more=b""):
    return field(1, field(1, "x") + field(4, operator) + field(7, domain) + more)


def weights_in(location, length=4):
    entries = (field(13, field(1, key) + field(2, str(value))) for key, value in
               (("location", location), ("offset", 0), ("length", length)))
    return field(5, field(2, 1) + field(8, "w") + b"".join(entries) + field(14, 1))


class Plans(ArmbuildTest):
    def plan(self, *arguments):
        return self.json("plan", "--profile", "rpi-zero", *arguments)

    def refusal(self, *arguments, status=2):
        done = self.armbuild("plan", "--profile", "rpi-zero", *arguments, status=status)
        return " ".join((done.stdout + done.stderr).split())

    def test_the_file_chooses_the_recipe(self):
        save_onnx(self.home / "blob", node("Relu") + weights_in("m.data", 2**21))
        (self.home / "M.ONNX").symlink_to("blob")
        self.write("m.data", "x" * 2**21)
        plan = self.plan("--model", "M.ONNX", "--check", self.write("try.py", "open('M.ONNX')"))
        choices = {each["topic"]: each for each in plan["choices"]}
        self.assertEqual(plan["obstacles"], [])
        self.assertIn("+selective", choices["features"]["value"])
        self.assertEqual(choices["model"]["reason"], "ONNX Runtime 1.21.0 can load it")
        self.assertEqual(choices["weights"]["value"], "2 MiB, which fit the board's 512 MiB")
        self.assertEqual(choices["sends"]["value"], "M.ONNX, m.data")
        save_model(self.home / "m.pt", "")
        self.assertIn("M.ONNX is for onnxruntime and m.pt is not", self.refusal("--model=m.pt", "--model=M.ONNX"))
        self.assertIn("leave out the word pytorch", self.refusal("pytorch", "--model=M.ONNX"))

    def test_what_cannot_be_loaded_is_named_with_a_way_out(self):
        doubles = field(11, field(1, "x") + field(2, field(1, field(1, DOUBLE))))
        in_a_branch = node("If", more=field(5, field(1, "then_branch") + field(6, node("Novel"))))
        function = field(25, field(1, "Mine") + field(10, "own") + field(7, field(4, "Inner")))
        wanted = {
            "opset_version=20": dict(graph=node("Relu"), opset=23),
            "m.ir_version = 10": dict(graph=node("Relu"), ir_version=11),
            "its Conv takes float, and not double": dict(graph=node("Conv") + doubles),
            "no Add for opset 6; export it with": dict(graph=node("Add"), opset=6),
            "its GRU lacks layout=1": dict(graph=node("GRU", more=field(5, field(1, "layout") + field(3, 1)))),
            "no operator Novel": dict(graph=in_a_branch),
            "no operator Inner": dict(graph=node("Mine", "own"), more=function),
        }
        for number, contents in enumerate(wanted.values()):
            save_onnx(self.home / f"{number}.onnx", **contents)
        obstacles = self.plan(*(f"--model={number}.onnx" for number in range(len(wanted))))["obstacles"]
        self.assertEqual(len(obstacles), len(wanted))
        for words, obstacle in zip(wanted, obstacles):
            self.assertIn(words, obstacle)

    def test_weights_are_taken_only_from_the_models_folder(self):
        self.write("secret", "1234")
        self.write("m/short", "1")
        (self.home / "m/link").symlink_to("../secret")
        for location, words in (("../secret", "not a plain name"), (self.home / "secret", "not a plain name"),
                                ("a\npart\t0\tb", "not a plain name"), ("link", "leads out of its folder"),
                                ("absent", "is missing"), ("short", "is cut short")):
            save_onnx(self.home / "m/m.onnx", node("Relu") + weights_in(location))
            self.assertIn(words, self.refusal("--model=m/m.onnx"))

    def test_a_file_that_is_no_model_is_named(self):
        whole = save_onnx(self.home / "m.onnx", node("Relu")).read_bytes()
        nested = b""
        for _ in range(600):
            nested = node("If", more=field(5, field(6, nested)))
        for content, words in ((whole[:-3], "cut short"), (b"\xff" * 99, "no ONNX model"),
                               (save_onnx(self.home / "m.onnx", nested).read_bytes(), "damaged"),
                               (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull")):
            (self.home / "m.onnx").write_bytes(content)
            self.assertIn(words, self.refusal("--model=m.onnx"))

    def test_what_the_runtime_makes_of_a_model_is_kept(self):
        self.need_checkout()
        save_onnx(self.home / "m.onnx", node("Conv") + node("HardSwish"))
        code = ("import contents, pathlib, selection\n"
                f"model = contents.contents_of(pathlib.Path({str(self.home / 'm.onnx')!r}))\n"
                "print(*sorted(selection.selection_for([model], 'armv6').operators))")
        self.environment["PYTHONPATH"] = str(CHECKOUT / "recipes/onnxruntime/models")
        self.assertEqual(self.finish(self.start([sys.executable, "-B", "-c", code])).stdout.split(),
                         ["Conv", "HardSigmoid", "HardSwish", "Mul", "com.microsoft.FusedConv"])


class Applications(ApplicationTest):
    def test_a_model_has_the_runtime_built_though_a_wheel_is_ready(self):
        self.ready("onnxruntime", "1.22.0")
        self.ready("numpy", "2.2.4")
        self.ready("other", "1")
        save_onnx(self.home / "m.onnx", node("Relu"))
        planned = self.planned("onnxruntime", "--profile=rpi-4", "--model=m.onnx")
        self.assertEqual(sorted(planned), ["numpy", "onnxruntime"])
        self.assertEqual(planned["onnxruntime"], ("1.21.0", "recipe"))
        refused = self.armbuild("plan", "wheel", "other", "--profile=rpi-4", "--model=m.onnx", status=2)
        self.assertIn("--model is for onnxruntime", refused.stderr)


class Parts(ProjectTest):
    def test_they_travel_with_the_model_and_a_change_is_seen(self):
        self.project(1)
        self.write("mine/read.py", "print('part\\t0\\tdata/weights')")
        self.write("mine/recipe.yaml",
                   "format: 5\ndescription: d\nproduct: tree\npackage: [[cmake, --install, $build]]\n"
                   "variables: {CMAKE_INSTALL_PREFIX: $out}\nfeatures: {selective: {description: d, default: no}}\n"
                   "models: {read: read.py, verify: [[sh, -c, 'cat \"${1%/*}\"/data/* >../seen', sh, $model]]}\n")
        self.write("m/data/other", "not its own")
        for content in ("one", "two"):
            self.write("m/data/weights", content)
            self.build("--model", self.write("m/model", "graph"), recipe="./mine")
            self.assertEqual((self.home / "seen").read_text(), content)
