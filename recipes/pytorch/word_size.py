"""Checks the answers that PyTorch 2.6.0 gets wrong on a 32-bit system without its 32-bit.patch.

What is expected does not depend on the size of a word. A misaligned access ends the program, with a bus error.
"""

import io
import math
import struct
import sys
import tempfile
import warnings
import zipfile
from typing import Any, Callable, List

import torch

CHECKS: List[Callable[[], None]] = []
# Linux puts a 32-bit program's libraries and most of its objects this high, and an emulator does not.
HIGH_ADDRESS = 0xB6000000


def check(function: Callable[[], None]) -> Callable[[], None]:
    CHECKS.append(function)
    return function


def expect(what: str, value: object, wanted: object) -> None:
    if value != wanted:
        sys.exit(f"error: {what} is {value}, not {wanted}")


def expect_refusal(what: str, make: Callable[[], object]) -> None:
    try:
        make()
    except (RuntimeError, ValueError):
        return
    sys.exit(f"error: {what} was not refused")


def padding_mask() -> None:
    """Its fast path takes the layer norm of a nested tensor, which counts dimensions from the end."""
    layer = torch.nn.TransformerEncoderLayer(4, 2, 8, batch_first=True)
    encoder, words = torch.nn.TransformerEncoder(layer, 1).eval(), torch.rand(2, 3, 4)
    with torch.no_grad():
        padded = encoder(words, src_key_padding_mask=torch.tensor([[False, False, True], [False, False, False]]))
        if not torch.allclose(padded[:1, :2], encoder(words[:1, :2]), atol=1e-3):
            sys.exit("error: padding changes what a TransformerEncoder makes of the other words")


def embedding_rows() -> None:
    """Each row has two floats after its five bytes."""
    rows = [[0.0, 1, 2, 3, 255], [-255, -3, -2, -1, 0]]
    packed = torch.ops.quantized.embedding_bag_byte_prepack(torch.tensor(rows))
    expect("a quantized embedding", torch.ops.quantized.embedding_bag_byte_unpack(packed).tolist(), rows)


def quantized_infinity() -> None:
    quantized = torch.quantize_per_tensor(torch.tensor([math.inf, -math.inf]), 1.0, 128, torch.quint8)
    expect("infinity, quantized with either sign,", quantized.int_repr().tolist(), [255, 0])


@check
def bytes_at_an_odd_address() -> None:
    content, file = bytearray(range(200)), io.BytesIO()
    torch.save(torch.frombuffer(content, dtype=torch.uint8, offset=1), file)
    # Unlike torch.load, this compares the checksum.
    with zipfile.ZipFile(file) as archive:
        expect("a saved tensor", archive.read("archive/data/0"), content[1:])


def complex_numbers_from_malloc() -> None:
    """NumPy's arrays lie at any multiple of eight."""
    for offset in (0, 8):
        numbers = torch.frombuffer(bytearray(72), dtype=torch.complex128, count=4, offset=offset).fill_(1 + 2j)
        expect("a complex number", numbers[1].item(), 1 + 2j)
        expect("a row of complex numbers", numbers.to(torch.complex64).tolist(), [1 + 2j] * 4)


def faked_infinity() -> None:
    given = torch.tensor([math.inf, -math.inf])
    by_tensor = torch.fake_quantize_per_tensor_affine(given, 1.0, 0, -9, 9)
    expect("infinity under fake_quantize", by_tensor.tolist(), [9, -9])
    by_channel = torch.fake_quantize_per_channel_affine(given, torch.ones(2), torch.zeros(2).int(), 0, -9, 9)
    expect("infinity under fake_quantize by channel", by_channel.tolist(), [9, -9])


@check
def end_of_a_string() -> None:
    answers = [getattr(torch.ops.aten, name)("abcabc", "bc", 1, 2**32 + 1)
               for name in ("find", "count", "startswith", "endswith")]
    expect("a search that may go beyond 2**32", answers, [1, 2, True, True])


@check
def numbers_at_an_odd_address() -> None:
    try:
        numbers = torch.frombuffer(bytearray(b"\0" + struct.pack("2f", 1, 2)), dtype=torch.float32, offset=1)
    except ValueError:
        return
    expect("numbers at an odd address", (numbers * 2).tolist(), [2, 4])


@check
def failed_write() -> None:
    """The exception has to pass through C code."""
    class FullDisk(io.BytesIO):
        def write(self, data: Any) -> int:
            raise ValueError("the disk is full")

    expect_refusal("saving to a full disk", lambda: torch.save(torch.ones(1), FullDisk()))


@check
def counts_beyond_a_buffer() -> None:
    count = 2**30 + 1  # of floats, so four bytes in 32 bits
    expect_refusal("a count beyond the buffer", lambda: torch.frombuffer(bytearray(8), dtype=torch.float, count=count))


@check
def storages_beyond_memory() -> None:
    size = 2**60 + 16
    expect_refusal("a storage of an exbibyte", lambda: torch.UntypedStorage(size))
    expect_refusal("growth to an exbibyte", lambda: torch.UntypedStorage(4).resize_(size))
    expect("the size of a storage without memory", torch.UntypedStorage(size, device="meta").nbytes(), size)


@check
def offset_beyond_a_storage() -> None:
    storage = torch.frombuffer(bytearray(16), dtype=torch.float).untyped_storage()
    expect_refusal("an offset beyond the storage", lambda: torch.empty(0).set_(storage, 2**32 - 1, (2,), (1,)))


def size_beyond_a_file() -> None:
    with tempfile.NamedTemporaryFile() as file:
        file.write(bytes(8))
        file.flush()
        expect_refusal("a size beyond the file", lambda: torch.from_file(file.name, size=2**30 + 1))


def simplified_expressions() -> None:
    te = torch._C._te
    x, y, number = te.VarHandle("x", torch.int64), te.VarHandle("y", torch.int64), te.ExprHandle.int64_t
    result = te.BufHandle("result", [], torch.int64)
    for expression, wanted in ((x - y, "x - y"), (x * number(2**32 + 6) + number(6), "4294967302ll * x + 6ll")):
        simplified = str(te.simplify(result.store([], expression)))
        expect(f"{expression}, simplified,", simplified.split(" = ")[1].rstrip(";\n"), wanted)


def high_addresses() -> None:
    guards = torch._C._dynamo.guards.RootGuardManager()
    guards.add_id_match_guard(HIGH_ADDRESS, ["it is another object"])
    expect("the verdict of torch.compile's guard on another object", guards.check(object()), False)


def symbolic_size_in_a_tensor() -> None:
    class Known:
        """Stands for a symbolic size: a real one would import SymPy, which is slow."""

        def is_int(self) -> bool:
            return True

        def maybe_as_int(self) -> None:
            return None

        def guard_int(self, *place: Any) -> int:
            return 7

    expect("a tensor of a symbolic size", torch.tensor([torch.SymInt(Known())]).tolist(), [7])


@check
def unknown_keywords() -> None:
    said = "nothing"
    try:
        torch.ones(1).add(other=1, a=1, b=1, c=1)
    except TypeError as error:
        said = str(error)
    blamed = said.partition("unrecognized keyword arguments: ")[2].strip().split(", ")
    expect("the list of unknown keywords", sorted(blamed), ["a", "b", "c"])


def main(features: List[str]) -> None:
    if sys.maxsize > 2**32 or torch.__version__.split("+")[0] != "2.6.0" or "32-bit" not in features:
        return
    warnings.simplefilter("ignore")
    # A selective build lacks their operators.
    further = [] if "selective" in features else [padding_mask, embedding_rows, size_beyond_a_file,
                                                  complex_numbers_from_malloc, faked_infinity]
    if "small" not in features:
        further += [quantized_infinity, simplified_expressions, high_addresses, symbolic_size_in_a_tensor]
    for function in CHECKS + further:
        function()
        print(f"passed: {function.__name__}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1].split(","))
