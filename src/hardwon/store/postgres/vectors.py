"""Vectors in pgvector."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from pgvector.sqlalchemy import HALFVEC

from hardwon.store.columns import among
from hardwon.store.postgres.tables import INDEXED_DIMENSIONS, Vector, vectors
from hardwon.store.search import Selection
from hardwon.store.search.backlog import Vectors
from hardwon.store.search.documents import Gist
from hardwon.store.search.sizes import Sizes
from hardwon.store.tables import entities

SCANNED_EXACTLY = 5000
"""A selection of up to this many entities is scanned. A larger one goes through HNSW."""
_FROM_THE_GRAPH = 200


class PostgresVectors(Vectors):
    table = vectors

    def settle(self, connection: sa.Connection, model: str, gists: Sequence[Gist], made: Mapping[bytes, bytes]) -> None:
        # A locked row is being erased, rewritten or settled. Waiting for it could end in a deadlock.
        free = sa.select(vectors.c.entity_pk, vectors.c.digest).where(among(vectors.c.entity_pk, (g.pk for g in gists)))
        rows = [
            {"pk": pk, "vector": made[digest], "dimensions": len(made[digest])}
            for pk, digest in connection.execute(free.with_for_update(skip_locked=True))
            if digest in made
        ]
        if rows:
            connection.execute(vectors.update().filter_by(entity_pk=sa.bindparam("pk")).values(model=model), rows)

    def remove(self, connection: sa.Connection, pks: Sequence[int]) -> None:
        connection.execute(vectors.delete().where(among(vectors.c.entity_pk, pks)))

    def _replace(self, connection: sa.Connection, rows: list[dict[str, Any]]) -> None:
        self.remove(connection, [row["entity_pk"] for row in rows])
        connection.execute(vectors.insert(), rows)


def nearest(
    connection: sa.Connection, selection: Selection, sizes: Sizes, model: str, vector: bytes, limit: int
) -> dict[int, float]:
    """The graph knows no filter, so under a narrow one it can run dry. The scan never does."""
    if len(vector) in INDEXED_DIMENSIONS and _is_large(connection, selection, sizes):
        wanted = min(limit, _FROM_THE_GRAPH)
        found = _through_the_graph(connection, selection, model, vector, wanted)
        if len(found) == wanted:
            return found
    return _read(connection, _candidates(selection, model, vectors.c.vector, vector).limit(limit))


def _is_large(connection: sa.Connection, selection: Selection, sizes: Sizes) -> bool:
    if not selection.is_narrowed:
        return sizes.of_selection(connection, selection) > SCANNED_EXACTLY
    selected = sa.select(entities.c.pk).where(*selection.conditions()).limit(SCANNED_EXACTLY + 1).subquery()
    return connection.execute(sa.select(sa.func.count()).select_from(selected)).scalar_one() > SCANNED_EXACTLY


def _through_the_graph(
    connection: sa.Connection, selection: Selection, model: str, vector: bytes, limit: int
) -> dict[int, float]:
    connection.exec_driver_sql(
        f"SET LOCAL hnsw.iterative_scan = relaxed_order; SET LOCAL hnsw.ef_search = {_FROM_THE_GRAPH}"
    )
    found = _candidates(selection, model, sa.cast(vectors.c.vector, HALFVEC(len(vector))), vector)
    return _read(connection, found.where(vectors.c.dimensions == sa.literal_column(str(len(vector)))).limit(limit))


def _candidates(
    selection: Selection, model: str, stored: sa.ColumnElement[Any], vector: bytes
) -> sa.Select[int, float]:
    distance = stored.op("<=>", return_type=sa.Float)(sa.literal(vector, Vector)).label("distance")
    found = sa.select(vectors.c.entity_pk, distance).join(entities, entities.c.pk == vectors.c.entity_pk)
    return found.where(vectors.c.model == model, *selection.conditions()).order_by(distance)


def _read(connection: sa.Connection, found: sa.Select[int, float]) -> dict[int, float]:
    return {pk: 1 - distance for pk, distance in connection.execute(found)}
