"""Vectors in a table whose every change can be followed."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from hardwon.store.columns import among
from hardwon.store.search.backlog import Vectors
from hardwon.store.search.documents import Gist
from hardwon.store.sqlite.tables import vectors

_REPLACE = vectors.insert().prefix_with("OR REPLACE")
_KEPT = ["entity_pk", "digest", "gist"]
_SETTLE = _REPLACE.from_select(
    [*_KEPT, "model", "vector"],
    sa.select(*(vectors.c[name] for name in _KEPT), sa.bindparam("maker"), sa.bindparam("made")).where(
        vectors.c.entity_pk == sa.bindparam("pk"), vectors.c.digest == sa.bindparam("embedded")
    ),
)


class SqliteVectors(Vectors):
    table = vectors

    def settle(self, connection: sa.Connection, model: str, gists: Sequence[Gist], made: Mapping[bytes, bytes]) -> None:
        rows = [{"pk": gist.pk, "embedded": gist.digest, "maker": model, "made": made[gist.digest]} for gist in gists]
        connection.execute(_SETTLE, rows)

    def remove(self, connection: sa.Connection, pks: Sequence[int]) -> None:
        if pks:
            self._replace(connection, [{"entity_pk": pk} for pk in pks])

    def touch(self, connection: sa.Connection, pks: Sequence[int]) -> None:
        """So that every mirror reads them again."""
        names = [*_KEPT, "model", "vector"]
        held = sa.select(*(vectors.c[name] for name in names)).where(among(vectors.c.entity_pk, pks))
        connection.execute(_REPLACE.from_select(names, held))

    def _replace(self, connection: sa.Connection, rows: list[dict[str, Any]]) -> None:
        connection.execute(_REPLACE, rows)
