"""Read the values of a JSON Lines file one by one, or those of a JSON document."""

from collections.abc import Iterator
from typing import Any, TextIO

from hardwon.model import limits
from hardwon.model.json_text import parse_json
from hardwon.model.problems import TooLargeError

_MOST = limits.MAX_REQUEST_BYTES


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
        # Files that were joined with `cat` each bring their byte order mark.
        value = parse_json(line.lstrip("\ufeff").rstrip(), number)
        if isinstance(value, list):
            yield from ((f"line {number}, item {index}", item) for index, item in enumerate(value, start=1))
        else:
            yield f"line {number}", value


def _opens_a_document(line: str) -> bool:
    return line.endswith(("{", "[", ",")) or (line.startswith("[") and not line.endswith("]"))
