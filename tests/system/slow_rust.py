"""Slow tier: Rust projects, cross-built to wheels whose functions are called under emulation. Needs a Debian mirror."""

from python_projects import PYPROJECT, PythonProjectTest

# Debian's crates stand in for the registry. As -dev packages they land in the sysroot.
CRATES = "librust-pyo3-dev,librust-cc-dev"
USERS_CONFIG = """
[source.crates-io]
replace-with = "debian"
[source.debian]
directory = "{work}/cross/sysroot/usr/share/cargo/registry"
"""
MANIFEST = """
[package]
name = "small"
version = "1.0.0"
edition = "2021"
[lib]
name = "_core"
crate-type = ["cdylib"]
[dependencies]
pyo3 = { version = "0.22", features = ["extension-module"] }
[build-dependencies]
cc = "1"
helper = { path = "helper" }
[profile.release]
lto = "thin"
"""
HELPERS_MANIFEST = '[package]\nname = "helper"\nversion = "1.0.0"\nedition = "2021"\n[build-dependencies]\ncc = "1"\n'
COMPILE = 'cc::Build::new().file("part.c").compile("part");'
# A panic, a 64-bit atomic and division, and floats that go to C and to libm: each needs the right std.
LIBRARY = """
use pyo3::prelude::*;
use std::sync::atomic::{AtomicI64, Ordering};
#[cfg(not(projects_flag))]
compile_error!("the project's own flags are lost");
extern "C" { fn half(whole: f64) -> f64; }
static DIVISOR: AtomicI64 = AtomicI64::new(3);
#[pyfunction]
fn work(whole: i64, part: f64) -> f64 {
    assert!(std::panic::catch_unwind(|| assert!(whole < 0)).is_err());
    (whole / DIVISOR.fetch_add(0, Ordering::SeqCst)) as f64 + unsafe { half(part.powf(part)) }
}
#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> { module.add_function(wrap_pyfunction!(work, module)?) }
"""
COMMON = {
    "Cargo.toml": MANIFEST,
    ".cargo/config.toml": '[build]\nrustflags = ["--cfg", "projects_flag"]\n',
    "src/lib.rs": LIBRARY,
    "build.rs": f"fn main() {{ assert_eq!(unsafe {{ helper::seven() }}, 7); {COMPILE} }}",
    "part.c": "#if !(WANTED)\n#error not the flags of the profile\n#endif\ndouble half(double x) { return x / 2; }\n",
    # The build script links this and runs it, so its C is for this machine.
    "helper/Cargo.toml": HELPERS_MANIFEST,
    "helper/build.rs": f"fn main() {{ {COMPILE} }}",
    "helper/part.c": "int seven(void) { return 7; }\n",
    "helper/src/lib.rs": 'extern "C" { pub fn seven() -> i32; }',
    # The checks import it.
    "small/__init__.py": "from ._core import work\nassert work(10**12, 3.0) == 10**12 // 3 + 13.5\n",
}
MATURIN = {
    **COMMON,
    "pyproject.toml": PYPROJECT.format(requires='"maturin>=1,<2"', back_end="maturin")
    + '[tool.maturin]\nmodule-name = "small._core"\n',
}
SETUPTOOLS = {
    **COMMON,
    "pyproject.toml": PYPROJECT.format(requires='"setuptools", "setuptools-rust"', back_end="setuptools.build_meta"),
    "setup.py": """
from setuptools import Extension, setup
from setuptools_rust import RustExtension
setup(packages=["small"], rust_extensions=[RustExtension("small._core")],
      ext_modules=[Extension("small.plain", ["plain.c"])])
""",
    "plain.c": """
#include <Python.h>
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "plain"};
PyMODINIT_FUNC PyInit_plain(void) { return PyModuleDef_Init(&module); }
""",
}


class Rust(PythonProjectTest):
    def wheel_of(self, files, profile, wanted, wrap=list):
        self.share_cache()
        self.project({**files, "part.c": files["part.c"].replace("WANTED", wanted)})
        self.write("cargo/config.toml", USERS_CONFIG.format(work=self.home / "work"))
        self.environment["CARGO_HOME"] = str(self.home / "cargo")
        self.finish(self.start(wrap(self.command("--profile", profile, "--packages", CRATES))))
        self.assertIn("_core.rlib", (self.home / "work/journal").read_text().split())
        self.assertEqual([path.name for path in (self.home / "cargo").iterdir()], ["config.toml"])
        return self.manifest()["wheel"]

    def test_maturin_for_a_pi_zero(self):
        wheel = self.wheel_of(MATURIN, "rpi-zero", "__ARM_ARCH_6KZ__")
        self.assertEqual(wheel, "small-1-cp313-cp313-linux_armv6l.whl")

    def test_setuptools_beside_c_for_a_pi_2(self):
        wheel = self.wheel_of(SETUPTOOLS, "rpi-2", "__ARM_NEON && __ARM_FEATURE_FMA")
        self.assertEqual(wheel, "small-1-cp313-cp313-linux_armv7l.whl")

    def test_the_stable_abi_for_a_pi_4_with_no_privilege(self):
        files = {**MATURIN, "Cargo.toml": MANIFEST.replace('"extension-module"', '"extension-module", "abi3-py39"')}
        wheel = self.wheel_of(files, "rpi-4", "__ARM_FEATURE_CRC32", wrap=self.without_privileges)
        self.assertEqual(wheel, "small-1-cp39-abi3-linux_aarch64.whl")
