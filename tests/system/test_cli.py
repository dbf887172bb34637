"""The commands that build nothing."""

import csv
import os

from support import ARMBUILD, CHECKOUT, ArmbuildTest, events, save_model

DUMPS = CHECKOUT.parent / "shared/data/cpuinfo"
CPUINFO = {
    "armv6": "processor : 0\nmodel name : ARMv6-compatible (v6l)\nFeatures : half vfp\nCPU architecture: 7\n",
    "armv7": "processor : 0\nFeatures : vfp neon\nCPU architecture: 7\n",
    "aarch64": "processor : 0\nFeatures : fp asimd\nCPU architecture: 8\n",
}
BOARDS = {
    "rpi-zero": ("armv6", "raspberrypi,model-zero-w brcm,bcm2835"),
    "rpi-1": ("armv6", "raspberrypi,model-b-plus brcm,bcm2835"),
    "rpi-2": ("armv7", "raspberrypi,2-model-b brcm,bcm2836"),
    "rpi-zero2": ("aarch64", "raspberrypi,model-zero-2-w brcm,bcm2837"),
    "rpi-zero2-32": ("armv7", "raspberrypi,model-zero-2-w brcm,bcm2837"),
    "rpi-3": ("aarch64", "raspberrypi,3-model-b-plus brcm,bcm2837"),
    "rpi-4": ("aarch64", "raspberrypi,400 brcm,bcm2711"),
    "rpi-4-32": ("armv7", "raspberrypi,4-model-b brcm,bcm2711"),
    "rpi-5": ("aarch64", "raspberrypi,5-model-b brcm,bcm2712"),
    "zynq-7000": ("armv7", "digilent,zynq-zybo-z7 xlnx,zynq-7000"),
    "beaglebone-black": ("armv7", "ti,am335x-bone-black ti,am335x-bone ti,am33xx"),
    "firefly-rk3399": ("aarch64", "firefly,firefly-rk3399 rockchip,rk3399"),
    "rk3588": ("aarch64", "xunlong,orangepi-5 rockchip,rk3588s"),
    "jetson-nano": ("aarch64", "nvidia,p3450-0000 nvidia,tegra210"),
    "jetson-tx2": ("aarch64", "nvidia,quill nvidia,tegra186"),
    "jetson-xavier": ("aarch64", "nvidia,p2972-0000 nvidia,tegra194"),
    "jetson-orin": ("aarch64", "nvidia,p3701-0000 nvidia,tegra234"),
    "jetson-thor": ("aarch64", "nvidia,p3834-0008 nvidia,tegra264"),
    "rk3566": ("aarch64", "radxa,rock3a rockchip,rk3568"),
    "h616": ("aarch64", "xunlong,orangepi-zero3 allwinner,sun50i-h618"),
    "s905": ("aarch64", "hardkernel,odroid-c2 amlogic,meson-gxbb"),
    "s922": ("aarch64", "hardkernel,odroid-n2 amlogic,s922x amlogic,g12b"),
    "imx8m": ("aarch64", "fsl,imx8mp-evk fsl,imx8mp"),
    "zynq-ultrascale": ("aarch64", "xlnx,zynqmp-zcu102-rev1.0 xlnx,zynqmp-zcu102 xlnx,zynqmp"),
    None: ("aarch64", "unheard,of-board"),
}


class Usage(ArmbuildTest):
    def test_bad_input_gets_one_line_and_status_2(self):
        self.write("empty/README", "")
        self.write("typo.yaml", "inherits: rpi-4\nfeatures:\n  opnmp: no\n")
        cases = {
            "--profil x": "did you mean '--profile'?",
            "pytroch": "did you mean 'pytorch'?",
            "--profile rpi-zer0": "did you mean 'rpi-zero'?",
            "--profile typo.yaml": "typo.yaml:3: no recipe has a feature 'opnmp'; did you mean 'openmp'?",
            "--enable nunpy": "did you mean 'numpy'?",
            "--memory 512": "did you mean 512M?",
            "--memory": "--memory needs a value",
            "--jobs 0": "from 1 to",
            "--set NOVALUE": "NAME=VALUE",
            "--until compiel": "did you mean 'compile'?",
            "--version 1.0": "2.6.0",
            "--source absent": "there is no 'absent'",
            "cmake": "give --source DIR",
            "cmake --source empty": "no CMakeLists.txt",
            "--workdir a;b": "has ';' in its path",
            "show board x": "profile|recipe",
            "list more": "unexpected 'more'",
        }
        for arguments, message in cases.items():
            with self.subTest(arguments):
                result = self.armbuild(*arguments.split(), status=2)
                self.assertIn(message, result.stderr)
                self.assertEqual(len(result.stderr.splitlines()), 1)
        self.assertEqual(sorted(os.listdir(self.home)), ["empty", "typo.yaml"])

    def test_a_pipe_or_a_cut_archive_is_refused_at_once(self):
        for name in ("pipe.py", "pipe.cmake", "pipe.yaml", "pipe-1-py3-none-any.whl"):
            os.mkfifo(self.home / name)
        save_model(self.home / "cut.pt", "")
        os.truncate(self.home / "cut.pt", (self.home / "cut.pt").stat().st_size - 30)
        cases = {f"plan {option} pipe.py": "is a pipe" for option in
                 ("--model", "--check", "--send", "--source", "--checkpoint")}
        cases.update({"plan --toolchain pipe.cmake": "is a pipe", "plan --profile pipe.yaml": "is a pipe",
                      "plan pipe.yaml": "is a pipe", "verify pipe-1-py3-none-any.whl": "is a pipe",
                      "plan --model /dev/zero": "is a device", "plan --model cut.pt": "cut short",
                      "plan --source cut.pt": "cut short"})
        for arguments, message in cases.items():
            with self.subTest(arguments):
                self.assertIn(message, self.armbuild(*arguments.split(), status=2).stderr)

    def test_errors_come_as_json_too(self):
        self.assertEqual(events(self.armbuild("--wrong", "--json", status=2).stdout, "error")[0]["status"], 2)

    def test_what_this_machine_cannot_do_is_status_3(self):
        self.write("other.yaml", "isa: x86\n")
        self.assertIn("board's system", self.armbuild("--profile", "other.yaml", status=3).stderr)


class Profiles(ArmbuildTest):
    def test_what_is_shown_reads_back_the_same(self):
        listed = self.json("list")
        self.assertGreaterEqual({entry["name"] for entry in listed["profiles"]}, set(BOARDS) - {None})
        for kind in ("profile", "recipe"):
            for entry in listed[kind + "s"]:
                self.write("again.yaml", self.armbuild("show", kind, entry["name"]).stdout)
                self.assertEqual(self.json("show", kind, "again.yaml"), self.json("show", kind, entry["name"]))

    def test_every_profiles_flags_are_accepted_by_clang(self):
        self.need("clang")
        for entry in self.json("list")["profiles"]:
            profile = self.json("show", "profile", entry["name"])
            target = "aarch64-linux-gnu" if profile["isa"] == "aarch64" else "arm-linux-gnueabihf"
            compile_nothing = ["clang", f"--target={target}", "-Werror", "-c", "-xc", "/dev/null"]
            self.finish(self.start(compile_nothing + profile["flags"]))

    def test_a_users_profile_is_found_in_the_config_directory(self):
        self.environment["XDG_CONFIG_HOME"] = str(self.home / "config")
        self.write("config/armbuild/profiles/mine.yaml", "inherits: rpi-4\nmemory: 8 GB\n")
        shown = self.json("show", "profile", "mine", "--origins")
        self.assertEqual((shown["memory"], shown["cores"]), (8 << 30, 4))
        self.assertRegex(shown["origins"]["cores"], r"rpi-4.yaml:\d+$")

    def test_the_plan_for_a_pi_zero(self):
        plan = self.json("plan", "--profile", "rpi-zero")
        if not plan["cross"]:
            self.skipTest("this machine would go by its own memory")
        board = plan["on_board"]
        self.assertEqual((board["jobs"], plan["system"], plan["variables"]["USE_OPENMP"]), (1, "raspios:trixie", "OFF"))
        self.assertIn("-march=armv6kz", plan["environment"]["CXXFLAGS"])
        room = board["memory_bytes"] + board["swap"]["zram_bytes"] // 2 + board["swap"]["file_bytes"]
        self.assertTrue(board["memory_bytes"] < 512 << 20 and room > plan["expected"]["heaviest_job_bytes"], plan)
        self.assertGreater(board["expected_ms"], 24 * 3600 * 1000)
        self.assertEqual(os.listdir(self.home), [])


class Probe(ArmbuildTest):
    def board(self, isa, compatible):
        self.write("root/proc/cpuinfo", CPUINFO[isa])
        self.write("root/proc/meminfo", "MemTotal: 3900000 kB\n")
        self.write("root/proc/device-tree/compatible", "\0".join(compatible.split()) + "\0")

    def test_boards_are_recognised(self):
        for profile, board in BOARDS.items():
            self.board(*board)
            self.assertEqual(self.json("probe", "--root", "root")["board"]["profile"], profile)

    def test_a_cloud_machine_is_recognised(self):
        self.write("root/proc/cpuinfo", CPUINFO["aarch64"])
        self.write("root/sys/class/dmi/id/sys_vendor", "Amazon EC2\n")
        for product, profile in (("c7g.medium", "graviton3"), ("r8gd.large", "graviton4")):
            self.write("root/sys/class/dmi/id/product_name", f"{product}\n")
            self.assertEqual(self.json("probe", "--root", "root")["board"]["profile"], profile)

    def test_the_memory_tells_models_apart(self):
        self.board(*BOARDS["rpi-5"])
        self.write("root/proc/meminfo", "MemTotal: 1006000 kB\n")
        self.assertEqual(self.json("probe", "--root", "root")["board"]["profile"], "rpi-5-1gb")

    def test_an_unknown_board_with_ubuntu_gets_a_profile_that_a_pc_can_use(self):
        self.board(*BOARDS[None])
        self.write("root/etc/os-release", 'ID=ubuntu\nVERSION_ID="24.04"\nVERSION_CODENAME=noble\n')
        self.armbuild("probe", "--root", "root", "--save", "saved.yaml")
        plan = self.json("plan", "--profile", "saved.yaml", "--install-deps")
        self.assertEqual((plan["system"], plan["obstacles"]), ("ubuntu:noble", []))

    def test_real_dumps(self):
        if not DUMPS.exists():
            self.skipTest("the collection of cpuinfo dumps is not beside the checkout")
        with open(DUMPS / "index.tsv") as index:
            for row in csv.DictReader(index, delimiter="\t"):
                self.write("root/proc/cpuinfo", (DUMPS / row["file"]).read_text())
                cpu = self.json("probe", "--root", "root")["cpu"]
                found = {name: "yes" if name in cpu["features"] else "no" for name in ("neon", "bf16", "sve")}
                found.update(isa=cpu["isa"], cores=str(cpu["cores"]))
                self.assertEqual(found, {name: row[name] for name in found}, row["file"])

    def test_a_saved_profile_plans_for_that_system(self):
        self.board(*BOARDS["rpi-zero"])
        self.write("root/proc/device-tree/model", 'Odd: "board" #1\0')
        self.write("root/proc/meminfo", "MemTotal: 440320 kB\n")
        self.write("root/etc/os-release", 'ID=raspbian\nVERSION_ID="12"\nVERSION_CODENAME=bookworm\n')
        self.armbuild("probe", "--root", "root", "--save", "saved.yaml")
        saved = self.json("show", "profile", "saved.yaml")
        self.assertEqual([saved[key] for key in ("description", "isa", "memory", "system", "features")],
                         ['Odd: "board" #1', "armv6", 430 << 20, "raspios:bookworm", {"openmp": False}])
        self.assertIn("-march=armv6kz", self.json("plan", "--profile", "saved.yaml")["environment"]["CFLAGS"])

    def test_an_armv6_with_no_profile_can_compile_its_atomic_operations(self):
        self.need("clang")
        self.write("root/proc/cpuinfo", "processor : 0\nCPU architecture: 7\nCPU part : 0xb76\n")
        self.armbuild("probe", "--root", "root", "--save", "saved.yaml")
        self.write("bare.yaml", "isa: armv6\n")
        source = self.write("atomic.c", "void give_up(void) { __builtin_arm_clrex(); }\n")
        for name in ("saved.yaml", "bare.yaml"):
            flags = self.json("plan", "--profile", name, "--system", "raspios:trixie")["environment"]["CFLAGS"].split()
            self.finish(self.start(["clang", "--target=arm-linux-gnueabi", *flags, "-c", source]))

    def test_this_machine_and_its_cgroup_are_seen(self):
        self.armbuild("probe", "--save", "here.yaml")
        plan = self.json("plan", "--profile", "here.yaml")
        self.assertEqual((plan["cross"], plan["jobs"]), (False, self.json("probe")["cpu"]["usable_cores"]))
        text = self.finish(self.start(self.cgroup(300).wrap([ARMBUILD, "probe"]))).stdout
        self.assertRegex(text, r"cgroup +version [12], limit 300 MiB")
