"""Opaque marks of where a list's next page begins."""

import base64
from collections.abc import Callable, Sequence
from typing import Annotated, Protocol, TypedDict, TypeVar

from pydantic import Field, TypeAdapter
from pydantic_core import to_json

from hardwon.model.problems import InvalidInputError

T = TypeVar("T")

Count = Annotated[int, Field(ge=0, lt=2**53)]


def write_cursor(place: object) -> str:
    return base64.urlsafe_b64encode(to_json(place)).decode().rstrip("=")


def read_cursor(cursor: str, shape: TypeAdapter[T]) -> T:
    try:
        return shape.validate_json(base64.urlsafe_b64decode(cursor + "=="))
    except ValueError:
        raise InvalidInputError("cursor: pass the `next_cursor` of the same list, unchanged") from None


def read_offset(cursor: str | None) -> int:
    return read_cursor(cursor, _OFFSET) if cursor else 0


_OFFSET: TypeAdapter[int] = TypeAdapter(Count)


class _Pageable(Protocol):
    @property
    def limit(self) -> int: ...
    @property
    def cursor(self) -> str | None: ...


class _Marks(TypedDict):
    count: int
    next_cursor: str | None


def paged(wanted: _Pageable, read: Callable[[int, int], Sequence[T]]) -> tuple[list[T], _Marks]:
    """One page of what `read` gives from an offset up to a limit, and the fields that every page has."""
    start = read_offset(wanted.cursor)
    found = read(start, wanted.limit + 1)
    page = list(found[: wanted.limit])
    return page, {
        "count": len(page),
        "next_cursor": write_cursor(start + len(page)) if len(found) > len(page) else None,
    }
