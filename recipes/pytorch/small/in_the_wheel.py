"""Makes each part that was left out of this PyTorch say so when it is used, though others may import it."""

import importlib
import sys
import types
from typing import Any, Optional

from torch import _C
from torch._kept import MODULES, NAMES, PACKAGES


def message(part: str) -> str:
    return (f"{part} was left out of this PyTorch, which armbuild cut down to run its --model. "
            "To get it back, build again with --disable small")


class LeftOut(type):
    """Stands for a class, a function or a constant. It can be inherited from and looked into, and never called."""

    def __call__(cls, *_: Any, **__: Any) -> Any:
        raise NotImplementedError(message(cls.part))

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        setattr(cls, name, left_out(f"{cls.part}.{name}"))
        return getattr(cls, name)

    def __instancecheck__(cls, other: Any) -> bool:
        """As an enumeration's values are its instances."""
        return type(other) is LeftOut and other.part.startswith(f"{cls.part}.")


def left_out(part: str) -> LeftOut:
    return LeftOut(part.rpartition(".")[2], (), {"part": part, "__module__": "torch._C"})


class LeftOutModule(types.ModuleType):
    __path__: list[str] = []

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        setattr(self, name, left_out(f"{self.__name__}.{name}"))
        return getattr(self, name)


class Packages:
    @staticmethod
    def find_spec(name: str, *_: Any) -> Optional[Any]:
        if name in PACKAGES:
            raise ModuleNotFoundError(message(name), name=name)
        return None


def fill_in(module: types.ModuleType) -> None:
    def missing(name: str) -> Any:
        if name not in NAMES:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return vars(module).setdefault(name, left_out(f"{module.__name__}.{name}"))

    setattr(module, "__getattr__", missing)


def before_the_rest() -> None:
    for name in MODULES:
        module = sys.modules[f"torch._C.{name}"] = LeftOutModule(f"torch._C.{name}")
        parent, _, last = module.__name__.rpartition(".")
        setattr(sys.modules[parent], last, module)
    fill_in(_C)
    # Calling a module and printing a tensor ask these.
    _C._get_tracing_state = lambda: None
    for name in ("is_functorch_wrapped_tensor", "is_batchedtensor", "is_gradtrackingtensor"):
        setattr(_C._functorch, name, lambda _: False)
    sys.meta_path.append(Packages)


def part_of_nn(name: str) -> types.ModuleType:
    if name not in ("intrinsic", "qat", "quantizable", "quantized"):
        raise AttributeError(f"module 'torch.nn' has no attribute {name!r}")
    return importlib.import_module(f"torch.nn.{name}")


def after_the_rest(torch: Any) -> None:
    torch.nn.__getattr__ = part_of_nn
    # These would seem to work: no gradient is recorded, and no type changed.
    torch.autograd.backward = torch.autograd.grad = left_out("Training")
    torch.jit.trace = torch.jit.trace_module = left_out("torch.jit.trace")
    torch.autocast.__enter__ = lambda self: left_out("torch.autocast")() if self._enabled else None
    torch.autocast.__exit__ = lambda *_: None
