"""One model's vectors, held in memory and scanned exactly."""

import threading

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from hardwon.store.search.selection import Selection
from hardwon.store.sqlite.tables import vectors
from hardwon.store.tables import entities, is_inactive

_Address = tuple[str, str, str]
"""A tenant, a project and an entity type."""

_CHANGES = (
    sa.select(*vectors.c["sequence", "entity_pk", "model", "vector"], *entities.c["tenant", "project", "entity_type"])
    .outerjoin_from(vectors, entities, entities.c.pk == vectors.c.entity_pk)
    .where(vectors.c.sequence > sa.bindparam("after"))
    .order_by(vectors.c.sequence)
)
_INACTIVE = sa.text(f"SELECT pk FROM entities INDEXED BY ix_entities_inactive WHERE tenant = :tenant AND {is_inactive}")


class Mirror:
    """Follows the table before every scan, so that other processes' writes show at once."""

    def __init__(self, model: str) -> None:
        self._model = model
        self._lock = threading.Lock()
        self._sequence = 0
        self._shelves: dict[_Address, _Shelf] = {}
        self._shelf_of: dict[int, _Shelf] = {}

    def nearest(self, connection: sa.Connection, selection: Selection, vector: bytes, limit: int) -> dict[int, float]:
        """The connection must have nothing uncommitted: the mirror would keep what a rollback undoes."""
        query = _unit(vector)
        with self._lock:
            self._follow(connection)
            shelves = [shelf for address, shelf in self._shelves.items() if shelf.size and selection.covers(*address)]
            pks = np.concatenate([np.empty(0, np.int64), *(shelf.pks[: shelf.size] for shelf in shelves)])
            values = np.concatenate([np.empty(0), *(shelf.cosines(query) for shelf in shelves)])
        rows = np.flatnonzero(_selected(connection, selection, pks))
        if len(rows) > limit:
            rows = rows[np.argpartition(values[rows], -limit)[-limit:]]
        return dict(zip(pks[rows].tolist(), values[rows].tolist(), strict=True))

    def _follow(self, connection: sa.Connection) -> None:
        changes = connection.execute(_CHANGES, {"after": self._sequence})
        for sequence, pk, model, vector, tenant, project, entity_type in changes:
            if pk in self._shelf_of:
                self._shelf_of.pop(pk).remove(pk)
            if model == self._model and tenant is not None:
                self._add((tenant, project, entity_type), pk, vector)
            self._sequence = sequence

    def _add(self, address: _Address, pk: int, vector: bytes) -> None:
        if address not in self._shelves:
            self._shelves[address] = _Shelf(len(vector))
        self._shelves[address].add(pk, vector)
        self._shelf_of[pk] = self._shelves[address]


class _Shelf:
    """The vectors of one address, packed in the first `size` rows of a matrix."""

    def __init__(self, dimensions: int) -> None:
        self.pks = np.empty(1, np.int64)
        self._matrix = np.empty((1, dimensions), np.float32)
        self._rows: dict[int, int] = {}

    @property
    def size(self) -> int:
        return len(self._rows)

    def add(self, pk: int, vector: bytes) -> None:
        row = self.size
        if row == len(self.pks):
            self.pks = np.concatenate([self.pks, np.empty_like(self.pks)])
            self._matrix = np.concatenate([self._matrix, np.empty_like(self._matrix)])
        self.pks[row], self._matrix[row] = pk, _unit(vector)
        self._rows[pk] = row

    def remove(self, pk: int) -> None:
        gap = self._rows.pop(pk)
        last = self.size
        if gap != last:
            self.pks[gap], self._matrix[gap] = self.pks[last], self._matrix[last]
            self._rows[int(self.pks[gap])] = gap

    def cosines(self, query: NDArray[np.float32]) -> NDArray[np.float32]:
        # On this thread alone: a matrix product would wait for cores that are busy embedding.
        return np.asarray(np.vecdot(self._matrix[: self.size], query))


def _unit(vector: bytes) -> NDArray[np.float32]:
    values = np.frombuffer(vector, np.int8).astype(np.float32)
    return values / np.float32(np.linalg.norm(values) or 1)


def _selected(connection: sa.Connection, selection: Selection, pks: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Apply the filters that the shelves know nothing of."""
    if selection.is_narrowed:
        return np.isin(pks, connection.scalars(sa.select(entities.c.pk).where(*selection.conditions())).all())
    return ~np.isin(pks, connection.scalars(_INACTIVE, {"tenant": selection.scope.tenant}).all())
