"""The values in a call's arguments."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from hardwon.learn.commands.tools import split_call_text
from hardwon.learn.words import mentions, split_words, vocabulary

Path = tuple[str | int, ...]
ABSENT: Any = ...

_MAX_DEPTH = 6
_WORD_LENGTH = 40
_OF_A_REQUEST = vocabulary("""
    id ids uuid number code key token password name email phone address amount price total sum quantity qty date time
""")
_IDENTIFIER = re.compile(r"\d{3}|[@\s]|[A-Za-z][_-]\d\d|^(?=.*\d)[A-Z\d]{5,}$")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_FORMS: tuple[Callable[[Any], Any], ...] = (
    lambda value: json.dumps(value) if isinstance(value, int | float) else None,
    lambda value: int(value) if isinstance(value, str) and re.fullmatch(r"-?\d{1,18}", value) else None,
    lambda value: float(value) if isinstance(value, str) and re.fullmatch(r"-?\d{1,15}\.\d{1,15}", value) else None,
    lambda value: [value] if isinstance(value, str | int | float) else None,
    lambda value: value.upper() if isinstance(value, str) else None,
    lambda value: value.lower() if isinstance(value, str) else None,
    lambda value: value.strip().lstrip("#$") if isinstance(value, str) else None,
)


class Changed(NamedTuple):
    path: Path
    old: Any
    new: Any

    def respelled(self, value: Any) -> Any:
        """Another value with the same change of form. None if this is no such change."""
        if form := next((form for form in _FORMS if self.new is not None and is_same(form(self.old), self.new)), None):
            return form(value)
        if not (isinstance(self.old, str) and isinstance(self.new, str) and isinstance(value, str)):
            return None
        prefix = self.new.removesuffix(self.old)
        if prefix != self.new and re.fullmatch(r"\D{1,8}", prefix) and _IDENTIFIER.search(self.old[:_WORD_LENGTH]):
            return prefix + value.removeprefix(prefix)
        is_rewritten = _ISO_DATE.fullmatch(self.new) and not _ISO_DATE.fullmatch(self.old)
        return f"<{value} as YYYY-MM-DD>" if is_rewritten else None


def arguments_in(text: str) -> dict[str, Any]:
    return (split_call_text(text) or ("", {}))[1]


def changes_of(old: Any, new: Any, path: Path = ()) -> Iterator[Changed]:
    if isinstance(old, dict) and isinstance(new, dict) and len(path) < _MAX_DEPTH:
        for name in {**old, **new}:
            yield from changes_of(old.get(name, ABSENT), new.get(name, ABSENT), (*path, name))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and len(path) < _MAX_DEPTH:
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from changes_of(*pair, (*path, at))
    elif not is_same(old, new):
        yield Changed(path, old, new)


def leaves(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    if isinstance(value, dict | list) and len(path) < _MAX_DEPTH:
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, name))
    else:
        yield path, value


def value_at(arguments: Any, path: Path) -> Any:
    for part in path:
        is_item = isinstance(arguments, list) and isinstance(part, int) and part < len(arguments)
        if not (is_item or (isinstance(arguments, dict) and part in arguments)):
            return ABSENT
        arguments = arguments[part]
    return arguments


def name_of(path: Path) -> str:
    return next((part for part in reversed(path) if isinstance(part, str)), "")


def is_data(path: Path, value: Any) -> bool:
    """By its name or its look, it is one request's and no setting."""
    if isinstance(value, dict | list):
        return len(path) >= _MAX_DEPTH or any(is_data(*leaf) for leaf in leaves(value, path))
    if isinstance(value, bool) or value is None:
        return False
    is_an_identifier = isinstance(value, str) and (len(value) > _WORD_LENGTH or _IDENTIFIER.search(value))
    return bool(is_an_identifier) or not _OF_A_REQUEST.isdisjoint(split_words(name_of(path))[-1:])


def is_same(one: Any, other: Any) -> bool:
    """`1` is not `true`, though Python says so."""
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


def is_named(text: str, value: Any) -> bool:
    return isinstance(value, str | int | float) and not isinstance(value, bool) and mentions(text, str(value))
