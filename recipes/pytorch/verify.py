"""Runs an installed PyTorch, and compares its answers with ones worked out in plain Python."""

import importlib.util
import io
import math
import os
import random
import sys
import tempfile
from typing import Callable, List, Sequence, Tuple

import torch

Matrix = List[List[float]]
CHECKS: List[Callable[[], None]] = []


def check(function: Callable[[], None]) -> Callable[[], None]:
    CHECKS.append(function)
    return function


def expect(what: str, tensor: torch.Tensor, wanted: Sequence[float], tolerance: float = 1e-4) -> None:
    values = tensor.detach().flatten().tolist()
    if len(values) != len(wanted):
        sys.exit(f"error: {what} has {len(values)} values, not {len(wanted)}")
    for index, (value, right) in enumerate(zip(values, wanted)):
        if not math.isclose(value, right, rel_tol=tolerance, abs_tol=tolerance):
            sys.exit(f"error: {what} is wrong: value {index} is {value}, not {right}")


def numbers(count: int) -> List[float]:
    return [random.uniform(-1, 1) for _ in range(count)]


def matrix(rows: int, columns: int) -> Matrix:
    return [numbers(columns) for _ in range(rows)]


def dot(left: Sequence[float], right: Sequence[float]) -> float:
    return math.fsum(a * b for a, b in zip(left, right))


@check
def matmul() -> None:
    # Odd sizes, so that both the vector loops and their remainders run.
    a, b = matrix(37, 53), matrix(53, 29)
    product = [dot(row, column) for row in a for column in zip(*b)]
    for dtype in (torch.float32, torch.float64):
        expect(f"matmul in {dtype}", torch.tensor(a, dtype=dtype) @ torch.tensor(b, dtype=dtype), product)


def half_precision() -> None:
    # On aarch64 these have code of their own, which is easily compiled for a newer CPU than the board's.
    for rows, columns in ((8, 12), (7, 5)):
        a, x = torch.tensor(matrix(rows, columns)).half(), torch.tensor(numbers(columns)).half()
        wanted = [dot(row, x.tolist()) for row in a.tolist()]
        for laid_out in (a, a.t().contiguous().t()):
            expect("mv in float16", torch.mv(laid_out, x), wanted, tolerance=1e-2)


@check
def elementwise_on_all_cores() -> None:
    # Long enough to be split between threads.
    values = numbers(100_003)
    tensor = torch.tensor(values)
    expect("exp(x) * tanh(x)", tensor.exp() * tensor.tanh(), [math.exp(x) * math.tanh(x) for x in values])
    expect("a sum", tensor.double().abs().sum(), [math.fsum(map(abs, values))])


@check
def convolution() -> None:
    image = [matrix(9, 11) for _ in range(3)]
    kernels = [[matrix(3, 3) for _ in range(3)] for _ in range(4)]
    bias = numbers(4)
    wanted = [
        offset + sum(dot(plane[y + row][x:x + 3], weights[row])
                     for plane, weights in zip(image, kernel) for row in range(3))
        for kernel, offset in zip(kernels, bias)
        for y in range(7)
        for x in range(9)
    ]
    result = torch.nn.functional.conv2d(torch.tensor([image]), torch.tensor(kernels), torch.tensor(bias))
    expect("conv2d", result, wanted)


def autograd() -> None:
    values = numbers(50)
    x = torch.tensor(values, requires_grad=True)
    (x.sin() * x**2).sum().backward()
    expect("a gradient", x.grad, [math.cos(v) * v * v + 2 * v * math.sin(v) for v in values])


def training() -> None:
    inputs, targets, weights, rate = matrix(16, 3), numbers(16), numbers(3), 0.1
    model = torch.nn.Linear(3, 1, bias=False)
    model.load_state_dict({"weight": torch.tensor([weights])})
    optimizer = torch.optim.SGD(model.parameters(), lr=rate)
    for _ in range(10):
        optimizer.zero_grad()
        torch.nn.functional.mse_loss(model(torch.tensor(inputs)).squeeze(1), torch.tensor(targets)).backward()
        optimizer.step()
        errors = [dot(row, weights) - target for row, target in zip(inputs, targets)]
        weights = [w - rate * 2 * dot(errors, column) / len(inputs) for w, column in zip(weights, zip(*inputs))]
    expect("the weights after ten steps", model.weight, weights)


@check
def save_and_load() -> None:
    values = numbers(20)
    file = io.BytesIO()
    torch.save({"values": torch.tensor(values)}, file)
    file.seek(0)
    expect("a loaded tensor", torch.load(file)["values"], values)


def scaled_relu(x: torch.Tensor, doublings: int) -> torch.Tensor:
    for _ in range(doublings):
        x = 2 * x.relu()
    return x + 1


def torchscript() -> None:
    values = numbers(20)
    scripted = torch.jit.script(scaled_relu)
    expect("a scripted function", scripted(torch.tensor(values), 3), [8 * max(v, 0) + 1 for v in values])


def tracing() -> None:
    """Saving prints the graph as code, and a size inside a call is what went wrong there on 32 bits."""
    saved = io.BytesIO()
    torch.jit.save(torch.jit.trace(lambda x: x.view(x.size(0), -1) * 2, torch.ones(2, 2, 2)), saved)
    rows = torch.jit.load(io.BytesIO(saved.getvalue()))(torch.ones(3, 2, 2))
    expect("a traced function, saved and loaded", rows.sum(1), [8, 8, 8])


def cmake_files() -> None:
    config = os.path.join(torch.utils.cmake_prefix_path, "Torch/TorchConfig.cmake")
    if not os.path.exists(config) or not config.endswith("/torch/share/cmake/Torch/TorchConfig.cmake"):
        sys.exit(f"error: torch.utils.cmake_prefix_path does not lead to the wheel's CMake files: {config}")


def parts_left_out() -> None:
    """Each has to fail, and to name the option that brings it back."""
    x, kept = torch.ones(2, requires_grad=True), importlib.import_module("torch._kept")
    uses: List[Tuple[str, Callable[[], object]]] = [
        ("--disable small", lambda: (x * x).sum().backward()),
        ("--disable small", lambda: torch.jit.script(scaled_relu)),
        ("--disable small", lambda: torch.jit.trace(torch.relu, x)),
        ("--disable small", lambda: torch.autocast("cpu").__enter__()),
        ("--disable small", lambda: torch.onnx)]
    if "igammac" not in kept.OPERATORS:
        uses += [("--set OPERATORS=igammac", lambda: torch.igammac(x, x)),
                 ("--set OPERATORS=igammac", lambda: torch.ops.aten.igammac(x, x))]
    if "bfloat16" not in kept.TYPES:
        uses += [("--set DTYPES=bfloat16", lambda: x.bfloat16().exp())]
    for number, (option, use) in enumerate(uses):
        said = "nothing"
        try:
            use()
        except (NotImplementedError, ImportError) as fault:
            said = str(fault)
        if option not in said:
            sys.exit(f"error: part {number} of those that are left out does not name {option}; it says {said}")


def printing() -> None:
    printed = str(torch.tensor([[1.5, -2], [0, 1e3]]).softmax(1).topk(1).values * 1.5)
    if printed.split() != ["tensor([[1.4560],", "[1.5000]])"]:
        sys.exit(f"error: a tensor is printed as {printed}")


def quantized_layers() -> None:
    torch.backends.quantized.engine = "qnnpack"
    inputs, weights, step = matrix(5, 19), matrix(7, 19), 1 / 64

    def rounded(rows: Matrix) -> Matrix:
        return [[round(value / step) * step for value in row] for row in rows]

    packed = torch.ops.quantized.linear_prepack(torch.quantize_per_tensor(torch.tensor(weights), step, 0, torch.qint8))
    given = torch.quantize_per_tensor(torch.tensor(inputs), step, 128, torch.quint8)
    result = torch.ops.quantized.linear(given, packed, 0.06, 128).dequantize()
    wanted = [dot(row, column) for row in rounded(inputs) for column in rounded(weights)]
    expect("a quantized linear layer", result, wanted, tolerance=0.06)

    # One kernel for pointwise convolutions, one for depthwise ones, and one for the rest.
    given = torch.quantize_per_tensor(torch.rand(1, 11, 9, 7) - 0.5, step, 128, torch.quint8)
    for shape, groups in (((13, 11, 1, 1), 1), ((11, 1, 3, 3), 11), ((5, 11, 3, 3), 1)):
        kernel = torch.quantize_per_tensor(torch.rand(shape) - 0.5, step, 0, torch.qint8)
        packed = torch.ops.quantized.conv2d_prepack(kernel, None, [1, 1], [0, 0], [1, 1], groups)
        exact = torch.nn.functional.conv2d(given.dequantize(), kernel.dequantize(), groups=groups)
        result = torch.ops.quantized.conv2d(given, packed, 0.06, 128).dequantize()
        expect(f"a quantized convolution of {shape}", result, exact.flatten().tolist(), tolerance=0.06)


def channels_last_convolution(run: Callable[[torch.Tensor, torch.Tensor], torch.Tensor], what: str) -> None:
    """The plain convolution has been checked, so in double precision it can be the measure of a back end's."""
    image, weights = torch.rand(2, 16, 20, 23) - 0.5, torch.rand(32, 16, 3, 3) - 0.5
    wanted = torch.nn.functional.conv2d(image.double(), weights.double()).flatten().tolist()
    expect(what, run(image.contiguous(memory_format=torch.channels_last), weights), wanted, tolerance=1e-3)


def onednn_convolution() -> None:
    channels_last_convolution(lambda image, weights: torch.mkldnn_convolution(image, weights, None, [0, 0], [1, 1],
                                                                              [1, 1], 1), "oneDNN's conv2d")


def acl_convolution() -> None:
    # oneDNN falls back on its own kernels without a word, and names the one that ran only on the standard output.
    with tempfile.TemporaryFile() as log:
        sys.stdout.flush()
        terminal = os.dup(1)
        os.dup2(log.fileno(), 1)
        with torch.backends.mkldnn.verbose(torch.backends.mkldnn.VERBOSE_ON):
            onednn_convolution()
        os.dup2(terminal, 1)
        log.seek(0)
        kernels = [line for line in log.read().decode().splitlines() if ",convolution," in line]
    if not any(":acl," in line for line in kernels):
        sys.exit(f"error: oneDNN did not use the Arm Compute Library: {kernels}")


def xnnpack_convolution() -> None:
    def run(image: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
        packed = torch.ops.prepacked.conv2d_clamp_prepack(weights, None, [1, 1], [0, 0], [1, 1], 1)
        return torch.ops.prepacked.conv2d_clamp_run(image, packed)

    channels_last_convolution(run, "XNNPACK's conv2d")


def process_group() -> None:
    os.environ["GLOO_SOCKET_IFNAME"] = "lo"
    torch.distributed.init_process_group("gloo", store=torch.distributed.HashStore(), rank=0, world_size=1)
    values, gathered = numbers(20), [torch.zeros(20)]
    # Kept to the end: if Gloo's thread were the last to hold a tensor, it would deadlock with the group's destruction.
    work = torch.distributed.all_gather(gathered, torch.tensor(values), async_op=True)
    work.wait()
    torch.distributed.destroy_process_group()
    expect("a gathered tensor", gathered[0], values)


def profiler() -> None:
    with torch.autograd.profiler.profile(use_kineto=True) as profile:
        torch.ones(3).exp()
    if not torch.autograd.kineto_available() or "aten::exp" not in [event.name for event in profile.function_events]:
        sys.exit("error: the Kineto profiler did not record an operator")


def on_the_gpu() -> None:
    convolution_on_the_gpu()
    a, b = matrix(37, 53), matrix(53, 29)
    result = (torch.tensor(a).cuda() @ torch.tensor(b).cuda()).relu()
    expect("matmul on the GPU", result, [max(0, dot(row, column)) for row in a for column in zip(*b)], tolerance=1e-2)


def convolution_on_the_gpu() -> None:
    def run(image: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
        if torch.backends.cudnn.is_available() and not torch.backends.cudnn.is_acceptable(image.cuda()):
            sys.exit("error: this PyTorch has cuDNN, and cannot use it")
        return torch.nn.functional.conv2d(image.cuda(), weights.cuda())

    torch.backends.cudnn.allow_tf32 = False  # it has only three digits
    channels_last_convolution(run, "conv2d on the GPU")
    print("through cuDNN" if torch.backends.cudnn.is_available() else "armbuild-warning: this PyTorch has no cuDNN")


def magma_on_the_gpu() -> None:
    if not torch.cuda.has_magma:
        sys.exit("error: this PyTorch was built without MAGMA")
    if hasattr(torch.backends.cuda, "preferred_linalg_library"):
        torch.backends.cuda.preferred_linalg_library("magma")
    square, answer = torch.tensor(matrix(9, 9)) + 9 * torch.eye(9), numbers(9)
    solved = torch.linalg.solve(square.cuda(), (square @ torch.tensor(answer)).cuda())
    expect("a solved system on the GPU", solved, answer, tolerance=1e-2)


def numpy_bridge() -> None:
    import numpy

    array = numpy.arange(6.0)
    torch.from_numpy(array).mul_(3)
    expect("memory shared with NumPy", torch.tensor(array.tolist()), [0, 3, 6, 9, 12, 15])
    expect("a tensor as an array", torch.tensor(torch.arange(4).numpy().tolist()), [0, 1, 2, 3])


def main(features: Sequence[str]) -> None:
    if not torch.__file__.startswith(sys.prefix):
        sys.exit(f"error: {torch.__file__} was imported instead of the new wheel")
    print(torch.__version__, torch.__config__.show())
    random.seed(1)
    optional = {"numpy": numpy_bridge, "qnnpack": quantized_layers, "mkldnn": onednn_convolution,
                "acl": acl_convolution, "xnnpack": xnnpack_convolution, "distributed": process_group,
                "kineto": profiler, "cuda": on_the_gpu, "magma": magma_on_the_gpu}
    if hasattr(torch, "_left_out"):
        CHECKS.extend([printing, parts_left_out])
        if "QuantizedCPU" not in torch._kept.KEYS:
            del optional["qnnpack"]
    else:
        CHECKS.extend([autograd, training, torchscript, tracing, cmake_files])
        if tuple(map(int, torch.__version__.split(".")[:2])) >= (2, 4):
            CHECKS.append(half_precision)
    if features == ["unknown"]:
        present = {"qnnpack": "qnnpack" in torch.backends.quantized.supported_engines, "cuda": torch.version.cuda,
                   "mkldnn": torch.backends.mkldnn.is_available()}
        features = [name for name in present if present[name]]
    if "cuda" in features and not torch.version.cuda:
        sys.exit("error: this PyTorch was built without CUDA")
    if "cuda" in features and not torch.cuda.is_available():
        if "ARMBUILD_NO_GPU" not in os.environ:
            sys.exit("error: this PyTorch has CUDA, and no GPU answers. On a Jetson, check that you are in the group "
                     "video; if this machine has no GPU, give --enable no-gpu")
        print("armbuild-warning: CUDA is unverified: this machine has no GPU")
        del optional["cuda"], optional["magma"]
    if "numpy" in features and not importlib.util.find_spec("numpy"):
        print("armbuild-warning: the bridge to NumPy is unverified: NumPy is not installed")
        del optional["numpy"]
    if "acl" in features:
        # With SVE, oneDNN may prefer a kernel of its own, and ACL would go untried.
        os.environ["ONEDNN_MAX_CPU_ISA"] = "ADVANCED_SIMD"
    for function in CHECKS + [optional[name] for name in optional if name in features]:
        function()
        print(f"passed: {function.__name__}")


if __name__ == "__main__":
    main(sys.argv[1].split(","))
