"""What a kind of memory provides, so that the use cases which take any kind need name none."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol, runtime_checkable

import sqlalchemy as sa

from hardwon.learn.steps import Step, read_steps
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


@dataclass(frozen=True)
class Reading:
    """A whole run, as every kind is shown it."""

    run: Run
    records: Sequence[Record]
    origins: Mapping[int, Origin]
    """Of the record at each position."""
    errors: RunErrors
    success: bool | None
    workflow: str | None
    is_erasure: bool
    """It is read again because some of its records were erased."""

    @cached_property
    def steps(self) -> list[Step]:
        return read_steps(self.records)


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
