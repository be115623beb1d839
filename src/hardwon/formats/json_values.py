"""Read the values of a JSON Lines file one by one, or those of a JSON document."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TextIO

from hardwon.model import limits
from hardwon.model.json_text import parse_json
from hardwon.model.problems import HardwonError, InvalidInputError, TooLargeError

_MOST = limits.MAX_REQUEST_BYTES
_DECODER = json.JSONDecoder()
# Files that were joined with `cat` each bring their byte order mark.
_NEXT_VALUE = re.compile(r"[^\s\ufeff]")
_NEXT_ITEM = re.compile(r"[^\s,]")
_NOT_UTF8 = re.compile("[\udc80-\udcff]")
"""What `open_text` makes of a byte that it cannot decode."""


@dataclass(frozen=True)
class Broken:
    """Stands in for a line that cannot be read."""

    problem: HardwonError
    is_cut_off: bool = False
    """The file ends in the middle of it."""


def json_values(text: TextIO) -> Iterator[tuple[str, Any]]:
    """Each value with its place, as an error message would name it. An array stands for its items."""
    is_first = True
    for number, line in enumerate(iter(lambda: text.readline(_MOST + 1), ""), start=1):
        if not line.strip():
            continue
        if is_first and _opens_a_document(line.strip()):
            line += text.read(_MOST + 1)
        if len(line) > _MOST:
            raise TooLargeError(f"line {number}: one JSON value is over {_MOST // 2**20} MiB; write one record a line")
        is_first = False
        try:
            yield from _values_in(line.rstrip(), number)
        except InvalidInputError as problem:
            yield f"line {number}", Broken(problem, is_cut_off=not line.endswith("\n"))


def unbroken(values: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    """For a file that is taken whole or not at all."""
    for place, value in values:
        if isinstance(value, Broken):
            raise value.problem
        yield place, value


def _values_in(text: str, number: int) -> Iterator[tuple[str, Any]]:
    if not text.isascii() and (byte := _NOT_UTF8.search(text)):
        number += text.count("\n", 0, byte.start())
        raise InvalidInputError(f"line {number}: it is not UTF-8 text; save it as UTF-8")
    for value, start, own_line in _scan(text, number):
        if isinstance(value, list):
            yield from _items(text, start, own_line, len(value))
        else:
            yield f"line {own_line}", value


def _opens_a_document(line: str) -> bool:
    return line.endswith(("{", "[", ",")) or (line.startswith("[") and not line.endswith("]"))


def _items(text: str, bracket: int, line: int, count: int) -> Iterator[tuple[str, Any]]:
    """The array is read a second time, for the line that each item begins in."""
    items = _scan(text, line, bracket + 1, _NEXT_ITEM)
    for index, (item, _, own_line) in zip(range(1, count + 1), items, strict=False):
        yield f"line {own_line}, item {index}", item


def _scan(text: str, line: int, end: int = 0, opening: re.Pattern[str] = _NEXT_VALUE) -> Iterator[tuple[Any, int, int]]:
    """Values that follow one another, as `jq` prints them, each with its offset and its line."""
    start = end
    while found := opening.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError):
            # The padding keeps the columns of the message right.
            value, end = parse_json(" " * (start - text.rfind("\n", 0, start) - 1) + text[start:], line), len(text)
        yield value, start, line
