"""What a kind of memory provides, so that the use cases which take any kind need name none."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from operator import eq
from typing import Any, Protocol, TypeVar, runtime_checkable

import sqlalchemy as sa

from hardwon.learn.steps import Step, steps_since
from hardwon.model.access import Scope
from hardwon.model.briefs import Recalled
from hardwon.model.entities import Entity, EntityType
from hardwon.model.evidence import Record
from hardwon.model.fixes import Origin
from hardwon.model.items import ItemEdit
from hardwon.model.occurrences import RunErrors
from hardwon.store import entities
from hardwon.store.entities import StoredEntity
from hardwon.store.runs import Run
from hardwon.store.search import Document

T = TypeVar("T")

EVIDENCE_SHOWN = 20
"""A memory cites this many of the latest times that runs taught it."""


class Kind(Protocol):
    types: tuple[EntityType, ...]
    editable: tuple[str, ...]
    """Fields of `ItemEdit`."""

    def settle(self, connection: sa.Connection, pk: int) -> object:
        """Compute the memory anew from its evidence, its outcomes and what people wrote."""

    def edit(self, connection: sa.Connection, found: StoredEntity, edit: ItemEdit) -> None: ...

    def details(self, connection: sa.Connection, found: StoredEntity) -> dict[str, Any]:
        """The fields of `Item` that depend on the kind."""

    def documents(self, connection: sa.Connection, pks: Collection[int]) -> list[Document]:
        """What the search index holds of them."""

    def recalled(self, connection: sa.Connection, found: Mapping[int, Entity]) -> dict[int, Recalled]:
        """Those that a brief may give, in its words."""

    def standing_advice(self, connection: sa.Connection, scope: Scope, limit: int) -> list[int]:
        """Those that hold whatever the task, best first."""


class Bookmarks:
    """Where each reader has come to in a growing run. All are lost whenever the run must be read from its start."""

    def __init__(self) -> None:
        self._kept: dict[type, Any] = {}

    def of(self, kind: type[T]) -> T:
        return self._kept.setdefault(kind, kind())  # type: ignore[no-any-return]


@dataclass(frozen=True)
class Reading:
    """A whole run, as every kind is shown it."""

    run: Run
    records: Sequence[Record]
    origins: Mapping[int, Origin]
    """Of the record at each position."""
    steps: Sequence[Step]
    errors: RunErrors
    success: bool | None
    workflow: str | None
    bookmarks: Bookmarks
    errors_since: int = 0
    """What failed before this position is stored as it is read now."""
    open_since: int = 0
    """The next reading's `errors_since`."""
    has_grown: bool = False
    """It is read because records were added. What it still teaches in the same words need not be stored again."""
    is_erasure: bool = False
    """It is read again because some of its records were erased."""

    def since(self, position: int) -> tuple[Sequence[Record], Sequence[Step]]:
        first = bisect_left(self.records, position, key=lambda record: record.source_position or 0)
        return self.records[first:], steps_since(self.steps, position)


def count_unchanged(held: Sequence[T], found: Sequence[T]) -> int:
    """From the start of both."""
    return sum(takewhile(bool, map(eq, held, found)))


class RunReader(Protocol):
    """It keeps something of each run."""

    def learn(self, reading: Reading) -> Callable[[sa.Connection], set[int]]:
        """Do the slow part. What it returns replaces all that the run taught, and gives the memories that changed."""


@runtime_checkable
class LearnedKind(Kind, RunReader, Protocol):
    """One that runs teach."""

    def taught_by(self, connection: sa.Connection, run_pk: int, position: int) -> set[int]:
        """The memories that rest on one record."""

    def renew(self, connection: sa.Connection, pk: int) -> None:
        """An older learner made it. Bring up to date whatever learning its runs again will not."""

    def mark_erased(self, connection: sa.Connection, pk: int) -> None:
        """So that the same runs do not teach it again."""


class Kinds:
    def __init__(self, *kinds: Kind) -> None:
        self._kinds = kinds
        self._by_type: dict[str, Kind] = {entity_type: kind for kind in kinds for entity_type in kind.types}
        self.learned = [kind for kind in kinds if isinstance(kind, LearnedKind)]

    def __iter__(self) -> Iterator[Kind]:
        return iter(self._kinds)

    def of(self, found: StoredEntity) -> Kind | None:
        """None for evidence and reference."""
        return self._by_type.get(found.entity.entity_type)

    def settle(self, connection: sa.Connection, pks: Collection[int]) -> None:
        """Those of these memories that still exist."""
        for pk, entity_type in entities.types(connection, pks).items():
            self._by_type[entity_type].settle(connection, pk)
