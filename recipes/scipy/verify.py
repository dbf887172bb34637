"""Runs an installed SciPy, and compares its answers with ones that are known in closed form."""

import cmath
import importlib
import io
import math
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any, Sequence

import numpy
import scipy
from scipy import fft, integrate, interpolate, linalg, ndimage, odr, optimize, signal, sparse, spatial, special, stats
from scipy.io import mmread

SIZE = 12
# The second difference. Its eigenvalues, its determinant and the solution for a constant load are known.
CHAIN = 2 * numpy.eye(SIZE) - numpy.eye(SIZE, k=1) - numpy.eye(SIZE, k=-1)
EIGENVALUES = [2 - 2 * math.cos(math.pi * k / (SIZE + 1)) for k in range(1, SIZE + 1)]
SAG = [k * (SIZE + 1 - k) / 2 for k in range(1, SIZE + 1)]


def expect(what: str, array: Any, wanted: Sequence[complex], within: float = 1e-9) -> None:
    values = numpy.ravel(array).tolist()
    if len(values) != len(wanted) or any(not abs(value - right) < within for value, right in zip(values, wanted)):
        sys.exit(f"error: {what} is {values}, not {wanted}")
    print(f"passed: {what}")


def load_compiled_modules() -> None:
    """A missing function shows only then."""
    top = Path(scipy.__file__).parent
    paths = [path for path in top.rglob("*" + EXTENSION_SUFFIXES[0]) if not path.name.startswith("libsf_error")]
    for path in paths:
        importlib.import_module(".".join(path.relative_to(top.parent).parts).partition(".cpython")[0])
    print(f"passed: {len(paths)} compiled modules load")


def check_linalg() -> None:
    expect("a solved system", linalg.solve(CHAIN, numpy.ones(SIZE)), SAG)
    expect("eigenvalues", linalg.eigh(CHAIN)[0], EIGENVALUES)
    expect("singular values in single precision", linalg.svdvals(CHAIN.astype("float32")), EIGENVALUES[::-1], 1e-5)
    expect("a determinant", linalg.det(CHAIN), [SIZE + 1])
    expect("a matrix exponential", linalg.expm([[0, -1], [1, 0]])[:, 0], [math.cos(1), math.sin(1)])
    expect("a matrix's root", linalg.sqrtm([[4.0, 5], [0, 9]]), [2, 1, 0, 3])
    # C and Fortran have to agree on how a complex number is returned.
    expect("a complex dot product", linalg.blas.zdotc([1 + 2j, 3j], [2, 1 - 1j]), [-1 - 7j])


def check_sparse() -> None:
    chain, start = sparse.csc_array(CHAIN), numpy.arange(1.0, SIZE + 1)
    expect("a sparse product", chain @ numpy.array(SAG), [1] * SIZE)
    expect("SuperLU's solution", sparse.linalg.spsolve(chain, numpy.ones(SIZE)), SAG)
    expect("ARPACK's eigenvalues", sorted(sparse.linalg.eigsh(chain, 2, v0=start)[0]), EIGENVALUES[-2:])
    expect("PROPACK's singular value", sparse.linalg.svds(chain, 1, solver="propack", v0=start, maxiter=50, rng=1)[1],
           EIGENVALUES[-1:], 1e-6)
    expect("shortest paths", sparse.csgraph.dijkstra(abs(chain), indices=0), range(SIZE))
    text = b"%%MatrixMarket matrix coordinate real general\n2 2 1\n2 1 1.5\n"
    expect("a Matrix Market file", mmread(io.BytesIO(text)).toarray(), [0, 0, 1.5, 0])


def check_optimize() -> None:
    for method in ("L-BFGS-B", "SLSQP", "COBYLA"):
        found = optimize.minimize(lambda x: (x[0] - 1) ** 2 + (x[0] + x[1]) ** 2, [0, 3], method=method, tol=1e-10)
        expect(f"{method}'s minimum", found.x, [1, -1], 1e-4)
    expect("a root", optimize.brentq(math.cos, 1, 2), [math.pi / 2])
    x = numpy.linspace(0, 2, 9)
    expect("a fitted curve", optimize.curve_fit(lambda x, a, b: a * numpy.exp(b * x), x, 3 * numpy.exp(-x))[0],
           [3, -1], 1e-6)
    expect("an orthogonal fit", odr.ODR(odr.Data(x, 2 * x + 1), odr.unilinear, [1, 0]).run().beta, [2, 1], 1e-6)
    expect("HiGHS's optimum", optimize.linprog([-1, -1], [[1, 2], [3, 1]], [4, 6]).x, [1.6, 1.2])
    expect("HiGHS's whole optimum", optimize.linprog([-3, -2], [[1, 2], [3, 1]], [4, 6.5], integrality=1).x, [2, 0])


def check_integrate() -> None:
    expect("an integral", integrate.quad(lambda x: math.exp(-x * x), 0, math.inf)[0], [math.sqrt(math.pi) / 2])
    swing = [math.sin(1), math.cos(1)]
    expect("LSODA's swing", integrate.odeint(lambda y, _: [y[1], -y[0]], [0, 1], [0, 1])[1], swing, 1e-6)
    for method in ("vode", "dopri5"):
        solver = integrate.ode(lambda _, y: [y[1], -y[0]]).set_integrator(method, rtol=1e-9)
        expect(f"{method}'s swing", solver.set_initial_value([0, 1]).integrate(1), swing, 1e-6)


def check_signals() -> None:
    x = [math.sin(n * n) for n in range(19)]
    expect("a Fourier transform", fft.fft(x),
           [sum(x[n] * cmath.exp(-2j * math.pi * k * n / 19) for n in range(19)) for k in range(19)])
    expect("a cosine transform", fft.dct(x),
           [2 * sum(x[n] * math.cos(math.pi * k * (2 * n + 1) / 38) for n in range(19)) for k in range(19)])
    expect("a recursive filter", signal.lfilter([1], [1, -0.5], [1, 0, 0, 0]), [1, 0.5, 0.25, 0.125])
    expect("a Butterworth filter", signal.sosfilt(signal.butter(1, 0.5, output="sos"), [1, 0, 0]), [0.5, 0.5, 0])
    expect("resampling", signal.upfirdn([1, 1], [1, 2, 3], up=2), [1, 1, 2, 2, 3, 3])
    expect("peaks", signal.find_peaks([0, 2, 0, 1, 0, 3, 0], prominence=1.5)[0], [1, 5])
    expect("a median filter", ndimage.median_filter([1, 9, 2, 8, 3], 3), [1, 2, 8, 3, 3])
    expect("labels", ndimage.label([[1, 0, 1], [1, 0, 0]])[0], [1, 0, 2, 1, 0, 0])
    expect("a distance transform", ndimage.distance_transform_edt([[0, 1], [1, 1]]), [0, 1, 1, math.sqrt(2)])


def check_special() -> None:
    z = 1 + 2j
    expect("the gamma function", special.gamma([0.5, 6]), [math.sqrt(math.pi), 120])
    expect("a Bessel function", special.jv(0.5, z), [cmath.sqrt(2 / (math.pi * z)) * cmath.sin(z)])
    expect("Boost's inverse error function", special.erfinv(math.erf(0.7)), [0.7])
    # These three go through npymath.c.
    expect("hyp0f1", special.hyp0f1(1.5, z * z / 4), [cmath.sinh(z) / z])
    expect("a complex log1p", special.log1p(z), [cmath.log(1 + z)])
    expect("a complex expm1", special.expm1(z), [cmath.exp(z) - 1])


def check_stats() -> None:
    expect("the normal distribution", stats.norm.cdf(1), [(1 + math.erf(math.sqrt(0.5))) / 2])
    expect("the binomial distribution", stats.binom.cdf(2, 5, 0.25), [918 / 1024])
    expect("a quantile of Student's t", stats.t.ppf(0.75, 1), [1], 1e-8)
    expect("Kendall's tau", stats.kendalltau([1, 2, 3, 4], [1, 3, 2, 4])[0], [2 / 3])
    expect("an orthant of two normals", stats.multivariate_normal.cdf([0, 0], cov=[[1, 0.5], [0.5, 1]]), [1 / 3], 1e-4)


def check_geometry() -> None:
    x = numpy.arange(7.0)
    expect("FITPACK's spline", interpolate.UnivariateSpline(x, x ** 3, s=0)(2.5), [2.5 ** 3])
    expect("a B-spline", interpolate.make_interp_spline(x, x ** 3)(2.5), [2.5 ** 3])
    points = numpy.array([[0, 0], [2, 0], [0, 3], [2, 3], [1, 1]], float)
    plane = points @ [1, 2]
    expect("scattered data", interpolate.griddata(points, plane, [[0.5, 2]]), [4.5])
    expect("radial functions", interpolate.RBFInterpolator(points, plane)([[0.5, 2]]), [4.5])
    expect("a hull's area", spatial.ConvexHull(points).volume, [6])
    expect("the nearest point", spatial.KDTree(points).query([2, 2.5]), [0.5, 3])
    expect("distances", spatial.distance.pdist(points[:3]), [2, 3, math.sqrt(13)])
    expect("a rotation", spatial.transform.Rotation.from_euler("z", math.pi / 2).apply([1, 0, 0]), [0, 1, 0])


def main() -> None:
    if not scipy.__file__.startswith(sys.prefix):
        sys.exit(f"error: {scipy.__file__} was imported instead of the new wheel")
    load_compiled_modules()
    check_linalg()
    check_sparse()
    check_optimize()
    check_integrate()
    check_signals()
    check_special()
    check_stats()
    check_geometry()


if __name__ == "__main__":
    main()
