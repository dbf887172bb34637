"""Slow tier: what needs tools that this Debian may lack."""

import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import test_wheel
import upstream
from servers import Server, tarball
from support import ProjectTest


class OtherTools(ProjectTest):
    def test_a_release_is_packed_by_scikit_build_core(self):
        """No Debian has one that is new enough, so it has to be a venv's, first on PATH."""
        python = shutil.which("python3")
        if subprocess.run([python, "-c", "import scikit_build_core as s; assert not s.__version__.startswith('0.')"],
                          capture_output=True).returncode:
            self.skipTest("needs a python3 with scikit-build-core 1.0")
        server = Server(self)
        server.files[upstream.release_path("2.14.0")] = tarball(upstream.release_files("2.14.0"))
        self.armbuild("--version", "2.14.0", "--mirror", server.url, "--python", python, "--until", "package",
                      "--disable", "clang,openblas,openmp,numpy", "--swap", "off", "--workdir", "work")
        (wheel,) = self.home.glob("work/package/torch-2.14.0-cp3*-linux_*.whl")
        with zipfile.ZipFile(wheel) as archive:
            self.assertLessEqual({"torch/lib/libc10.so", "torch/__init__.py"}, set(archive.namelist()))

    def test_auditwheel_bundles_the_libraries_and_the_wheel_is_still_checked(self):
        self.need("auditwheel", "patchelf")
        python = Path(shutil.which("auditwheel")).with_name("python")
        self.project(1, extra="add_library(tiny SHARED lib.c)\ntarget_link_libraries(tiny -Wl,--no-as-needed yaml)")
        self.write("project/lib.c", "int answer = 41;\n")
        pack = test_wheel.PACK.replace("py3-none-any", f"py3-none-linux_{os.uname().machine}")
        for name, text in {"recipe.yaml": test_wheel.RECIPE, "pack.py": pack,
                           "more.patch": test_wheel.PATCH, "check.py": test_wheel.CHECK.format(42)}.items():
            self.write(f"tiny/{name}", text)
        self.build("--python", python, "--manylinux", "manylinux_2_36", recipe="./tiny")
        manifest = json.loads(next(self.home.glob("out/*.json")).read_text())
        self.assertIn("manylinux_2_36", manifest["wheel"])
        self.assertNotIn("libyaml", manifest["install"])
