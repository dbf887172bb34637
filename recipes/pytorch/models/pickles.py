"""Says what a pickle would build, and builds none of it: nothing is imported, and nothing is called."""

import pickletools
from typing import Any, BinaryIO, Dict, List, NamedTuple, Set

MOST_STEPS = 2_000_000
CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False}
TUPLE_SIZES = {"EMPTY_TUPLE": 0, "TUPLE1": 1, "TUPLE2": 2, "TUPLE3": 3}


class Damaged(Exception):
    pass


class TooLarge(Exception):
    pass


class Name(NamedTuple):
    """Of a class or a function."""
    text: str


class Pairs(List[Any]):
    """A dictionary's keys and values in turn. A stranger's keys are better not hashed."""


class Call:
    def __init__(self, callee: Any, arguments: Any) -> None:
        self.name = callee.text if isinstance(callee, Name) else ""
        self.arguments = arguments if isinstance(arguments, tuple) else ()
        self.state: Any = None


class Pickle:
    def __init__(self, file: BinaryIO) -> None:
        self.names: Set[str] = set()
        self.calls: List[Call] = []
        self.stored: List[Any] = []  # what it refers to outside itself: for PyTorch, the tensors' data
        self.stack: List[Any] = []
        self.marks: List[int] = []
        self.memo: Dict[int, Any] = {}
        try:
            for count, (opcode, argument, _) in enumerate(pickletools.genops(file)):
                if count > MOST_STEPS:
                    raise TooLarge
                self.step(opcode, argument)
            self.value = self.stack.pop()
        except (ValueError, LookupError, OverflowError) as fault:
            raise Damaged("a pickle in it cannot be read") from fault

    def take(self, count: int) -> List[Any]:
        return [self.stack.pop() for _ in range(count)][::-1]

    def take_marked(self) -> List[Any]:
        return self.take(len(self.stack) - self.marks.pop())

    def push_name(self, module: Any, name: Any) -> None:
        if not isinstance(module, str) or not isinstance(name, str):
            raise ValueError
        self.names.add(f"{module[:200]}.{name[:200]}")
        self.stack.append(Name(f"{module[:200]}.{name[:200]}"))

    def step(self, opcode: pickletools.OpcodeInfo, argument: Any) -> None:
        code, stack = opcode.name, self.stack
        if code in ("PUT", "BINPUT", "LONG_BINPUT", "MEMOIZE"):
            self.memo[len(self.memo) if argument is None else argument % 2**32] = stack[-1]
        elif code in ("GET", "BINGET", "LONG_BINGET"):
            stack.append(self.memo[argument])
        elif code == "MARK":
            self.marks.append(len(stack))
        elif code in ("GLOBAL", "STACK_GLOBAL"):
            self.push_name(*(argument.partition(" ")[::2] if code == "GLOBAL" else self.take(2)))
        elif code in ("REDUCE", "NEWOBJ"):
            self.calls.append(Call(*self.take(2)))
            stack.append(self.calls[-1])
        elif code == "BUILD":
            state = stack.pop()
            if isinstance(stack[-1], Call):
                stack[-1].state = state
        elif code == "BINPERSID":
            self.stored.append(stack[-1])
        elif code == "TUPLE" or code in TUPLE_SIZES:
            stack.append(tuple(self.take_marked() if code == "TUPLE" else self.take(TUPLE_SIZES[code])))
        elif code in ("EMPTY_LIST", "EMPTY_DICT"):
            stack.append([] if code == "EMPTY_LIST" else Pairs())
        elif code in ("APPEND", "APPENDS", "SETITEM", "SETITEMS"):
            items = self.take_marked() if code.endswith("S") else self.take(1 if code == "APPEND" else 2)
            if isinstance(stack[-1], list):
                stack[-1].extend(items)
        elif code != "STOP":
            self.step_plainly(opcode, argument)

    def step_plainly(self, opcode: pickletools.OpcodeInfo, argument: Any) -> None:
        """A number, a text, or something of which only the effect on the stack matters."""
        before = opcode.stack_before
        if pickletools.markobject in before:
            self.take_marked()
            before = before[:before.index(pickletools.markobject)]
        self.take(len(before))
        self.stack += [CONSTANTS.get(opcode.name, argument)] * len(opcode.stack_after)
