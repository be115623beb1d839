"""Read the items of a JSON array of any length, one at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from hardwon.model.problems import InvalidInputError, TooLargeError

_CHUNK = 1024 * 1024
MAX_ITEM_LENGTH = 8 * _CHUNK
_DECODER = json.JSONDecoder()
_NEXT = re.compile(r"\S")


def array_items(text: TextIO) -> Iterator[Any]:
    """An empty file is an empty array, and so is `null`, which Go writes for one."""
    window = _Window(text)
    if not (mark := window.take_mark()):
        return
    if mark == "n" and [window.take_mark() for _ in range(4)] == ["u", "l", "l", ""]:
        return
    if mark != "[":
        raise InvalidInputError("expected a JSON array")
    if window.next_mark() == "]":
        mark = window.take_mark()
    number = 0
    while mark != "]":
        number += 1
        yield window.take_value(number)
        if (mark := window.take_mark()) not in (",", "]"):
            raise InvalidInputError(f"after item {number}: the JSON is damaged or cut off")
    if window.next_mark():
        raise InvalidInputError("there is more after the JSON array")


class _Window:
    def __init__(self, text: TextIO) -> None:
        self._text, self._held, self._at = text, "", 0

    def next_mark(self) -> str:
        while not (found := _NEXT.search(self._held, self._at)):
            self._at = len(self._held)
            if not self._read_more():
                return ""
        self._at = found.start()
        return found[0]

    def take_mark(self) -> str:
        mark = self.next_mark()
        self._at += len(mark)
        return mark

    def take_value(self, number: int) -> Any:
        self.next_mark()
        while True:
            try:
                value, self._at = _DECODER.raw_decode(self._held, self._at)
            except RecursionError:
                raise InvalidInputError(f"item {number}: it is nested too deeply") from None
            except ValueError as error:
                problem = getattr(error, "msg", "too long a number")
                if len(self._held) - self._at > MAX_ITEM_LENGTH:
                    limit = f"{MAX_ITEM_LENGTH // _CHUNK} MiB"
                    raise TooLargeError(f"item {number}: it is over {limit}, or not valid JSON ({problem})") from None
                if not self._read_more():
                    raise InvalidInputError(f"item {number}: not valid JSON ({problem})") from None
            else:
                return value

    def _read_more(self) -> bool:
        more = self._text.read(_CHUNK)
        self._held, self._at = self._held[self._at :] + more, 0
        return bool(more)
