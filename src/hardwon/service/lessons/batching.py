"""Divide what a distiller has yet to read into batches, be it people's turns or agents' conclusions."""

from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from typing import Protocol, TypeVar

LEASE = timedelta(minutes=30)


class _Piece(Protocol):
    @property
    def project(self) -> str: ...
    @property
    def batch(self) -> str | None: ...


P = TypeVar("P", bound=_Piece)


def in_batches(left: Iterable[P], fits: Callable[[list[P]], bool]) -> Iterator[list[P]]:
    """Each is of one project, and one that was handed out before stays as it was."""
    groups: dict[tuple[str, str | None], list[P]] = {}
    for one in left:
        groups.setdefault((one.project, one.batch), []).append(one)
    for group in groups.values():
        batch: list[P] = []
        for one in group:
            if batch and not fits([*batch, one]):
                yield batch
                batch = []
            batch.append(one)
        yield batch
