"""Reads Protocol Buffers without their schema, and without touching the bytes that nobody asks for."""

from typing import Any, Iterator, List, Tuple, Union

NUMBER, EIGHT_BYTES, DELIMITED, FOUR_BYTES = 0, 1, 2, 5
LONGEST_TEXT = 4096


class Damaged(ValueError):
    pass


class Message:
    """A stretch of `data`."""

    def __init__(self, data: Any, start: int, end: int) -> None:
        self.data, self.start, self.end = data, start, end

    def varint(self, at: int) -> Tuple[int, int]:
        value = 0
        for shift in range(0, 70, 7):
            if at >= self.end:
                break
            byte, at = self.data[at], at + 1
            value |= (byte & 127) << shift
            if byte < 128:
                return value, at
        raise Damaged

    def fields(self) -> Iterator[Tuple[int, Union[int, "Message"]]]:
        at = self.start
        while at < self.end:
            key, at = self.varint(at)
            number, kind = key >> 3, key & 7
            if not number or kind not in (NUMBER, EIGHT_BYTES, DELIMITED, FOUR_BYTES):
                raise Damaged
            value, at = self.varint(at) if kind in (NUMBER, DELIMITED) else (4 if kind == FOUR_BYTES else 8, at)
            if kind == NUMBER:
                yield number, value
                continue
            if at + value > self.end:
                raise Damaged
            if kind == DELIMITED:
                yield number, Message(self.data, at, at + value)
            at += value

    def as_text(self) -> str:
        return bytes(self.data[self.start:min(self.end, self.start + LONGEST_TEXT)]).decode(errors="replace")


class Record:
    """Some fields of a message, by their numbers."""

    def __init__(self, message: Message, *wanted: int) -> None:
        self.found = [(number, value) for number, value in message.fields() if number in wanted]

    def messages(self, *numbers: int) -> List[Message]:
        return [value for number, value in self.found if number in numbers and isinstance(value, Message)]

    def text(self, number: int) -> str:
        return "".join(each.as_text() for each in self.messages(number)[-1:])

    def number(self, number: int) -> int:
        return [0, *(value for each, value in self.found if each == number and isinstance(value, int))][-1]
