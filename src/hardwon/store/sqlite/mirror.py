"""One model's vectors, held in memory."""

import threading
from collections import defaultdict
from collections.abc import Callable
from functools import partial

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from hardwon.store.search.selection import Selection
from hardwon.store.sqlite.shelf import Shelf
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
_CHANGES_AT_ONCE = 5000
COMPARED = 5000
"""Of more vectors than this, only those whose signs agree best with the query's are compared with it in full."""


class Mirror:
    """Follows the table before every scan, so that other processes' writes show at once."""

    def __init__(self, model: str) -> None:
        self._model = model
        self._lock = threading.Lock()
        self._sequence = 0
        self._shelf: Shelf | None = None
        self._groups: dict[_Address, int] = {}

    def nearest(self, connection: sa.Connection, selection: Selection, vector: bytes, limit: int) -> dict[int, float]:
        """The connection must have nothing uncommitted: the mirror would keep what a rollback undoes."""
        query, is_selected = np.frombuffer(vector, np.int8), _filter(connection, selection)
        with self._lock:
            self._follow(connection)
            if not (shelf := self._shelf):
                return {}
            rows = shelf.rows_in([selection.covers(*address) for address in self._groups])
            rows = _promising(shelf, rows[is_selected(shelf.pks[rows])], query)
            pks, cosines = shelf.pks[rows], shelf.cosines(query, rows)
        best = np.argsort(-cosines)[:limit]
        return dict(zip(pks[best].tolist(), cosines[best].tolist(), strict=True))

    def _follow(self, connection: sa.Connection) -> None:
        for changes in connection.execute(_CHANGES, {"after": self._sequence}).partitions(_CHANGES_AT_ONCE):
            added: dict[_Address, dict[int, bytes]] = defaultdict(dict)
            for _, pk, model, vector, tenant, project, entity_type in changes:
                if self._shelf:
                    self._shelf.discard(pk)
                if model == self._model and tenant is not None:
                    added[tenant, project, entity_type][pk] = vector
            for address, new in added.items():
                self._shelf = self._shelf or Shelf(len(next(iter(new.values()))))
                self._shelf.add(new, self._groups.setdefault(address, len(self._groups)))
            self._sequence = changes[-1].sequence


def _promising(shelf: Shelf, rows: NDArray[np.intp], query: NDArray[np.int8]) -> NDArray[np.intp]:
    if len(rows) <= COMPARED:
        return rows
    distances = shelf.differing_signs(query)[rows]
    return rows[np.flatnonzero(distances <= np.partition(distances, COMPARED)[COMPARED])]


def _filter(connection: sa.Connection, selection: Selection) -> Callable[[NDArray[np.int64]], NDArray[np.bool_]]:
    """For the conditions that an address does not tell."""
    if selection.is_narrowed:
        listed = connection.scalars(sa.select(entities.c.pk).where(*selection.conditions())).all()
    else:
        listed = connection.scalars(_INACTIVE, {"tenant": selection.scope.tenant}).all()
    return partial(np.isin, test_elements=np.array(listed, np.int64), invert=not selection.is_narrowed)
