"""The stored vectors, and the backlog of gists that are owed one."""

import hashlib
from collections.abc import Collection, Mapping, Sequence

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.store.columns import among
from hardwon.store.search.documents import Document, Gist
from hardwon.store.search.selection import Selection
from hardwon.store.search.tables import vectors
from hardwon.store.tables import entities

_MAX_GIST = 1000
_NO_MODEL = ""

_replace = vectors.insert().prefix_with("OR REPLACE")


def owe(connection: sa.Connection, documents: Sequence[Document]) -> None:
    """Put the documents in the backlog. One whose gist is unchanged keeps its vector."""
    held = sa.select(vectors.c.entity_pk, vectors.c.digest).where(among(vectors.c.entity_pk, (d.pk for d in documents)))
    digests = {row.entity_pk: row.digest for row in connection.execute(held)}
    rows = [
        {"entity_pk": gist.pk, "model": _NO_MODEL, "digest": gist.digest, "gist": gist.text}
        for gist in map(_gist, documents)
        if digests.get(gist.pk) != gist.digest
    ]
    if rows:
        connection.execute(_replace, rows)


def remove(connection: sa.Connection, pks: Sequence[int]) -> None:
    if pks:
        connection.execute(_replace, [{"entity_pk": pk} for pk in pks])


class Backlog:
    """The entities that have no vector from one model."""

    def __init__(self, model: str) -> None:
        self._model = model
        # Unlike `!=`, two ranges use the index, so an empty backlog costs nothing to find.
        self._is_owed = sa.or_(vectors.c.model < model, vectors.c.model > model)

    def size(self, connection: sa.Connection, scope: Scope) -> int:
        # Adding zero makes SQLite start from the backlog, and not from the entities.
        counted = sa.select(sa.func.count()).join_from(vectors, entities, entities.c.pk == vectors.c.entity_pk + 0)
        return connection.execute(counted.where(self._is_owed, *Selection(scope).broad_conditions())).scalar_one()

    def first(self, connection: sa.Connection, limit: int, skipped: Collection[int]) -> list[int]:
        found = sa.select(vectors.c.entity_pk).where(self._is_owed, ~among(vectors.c.entity_pk, skipped))
        return list(connection.scalars(found.limit(limit)))

    def gists(self, connection: sa.Connection, pks: Sequence[int]) -> list[Gist]:
        """Of those entities that are in the backlog."""
        found = sa.select(vectors.c.entity_pk, vectors.c.gist, vectors.c.digest)
        rows = connection.execute(found.where(among(vectors.c.entity_pk, pks), vectors.c.model != self._model))
        return [Gist(*row) for row in rows]

    def made_before(self, connection: sa.Connection, digests: Collection[bytes]) -> dict[bytes, bytes]:
        """The vectors that the model has already made of these texts, by digest."""
        is_copy = (vectors.c.model == self._model) & (vectors.c.digest == sa.bindparam("digest"))
        found = sa.select(vectors.c.vector).where(is_copy).limit(1)
        return {digest: vector for digest in digests if (vector := connection.scalar(found, {"digest": digest}))}

    def settle(self, connection: sa.Connection, gists: Sequence[Gist], made: Mapping[bytes, bytes]) -> None:
        """Give the gists their vectors, unless the entity was erased or rewritten while the model ran."""
        kept = ["entity_pk", "digest", "gist"]
        current = sa.select(*(vectors.c[name] for name in kept), sa.literal(self._model), sa.bindparam("made")).where(
            vectors.c.entity_pk == sa.bindparam("pk"), vectors.c.digest == sa.bindparam("embedded")
        )
        rows = [{"pk": gist.pk, "embedded": gist.digest, "made": made[gist.digest]} for gist in gists]
        connection.execute(_replace.from_select([*kept, "model", "vector"], current), rows)


def _gist(document: Document) -> Gist:
    text = document.gist[:_MAX_GIST]
    return Gist(document.pk, text, hashlib.blake2b(text.encode(), digest_size=16).digest())
