"""The stored vectors, and the backlog of gists that are owed one."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.store.columns import among, among_pks
from hardwon.store.search.documents import Document, Gist
from hardwon.store.search.selection import Selection
from hardwon.store.tables import entities

_NO_MODEL = ""


class Vectors(ABC):
    """An entity is in a model's backlog until that model has made its vector."""

    table: sa.Table

    def owe(self, connection: sa.Connection, documents: Sequence[Document]) -> None:
        """Put the documents in the backlog. One whose gist is unchanged keeps its vector."""
        rows = connection.execute(self._digests, {"pks": [document.pk for document in documents]})
        digests: dict[int, bytes] = dict(rows.all())
        owed = [
            {"entity_pk": gist.pk, "model": _NO_MODEL, "digest": gist.digest, "gist": gist.text}
            for gist in map(Gist.of, documents)
            if gist.text and digests.get(gist.pk) != gist.digest
        ]
        if needless := [document.pk for document in documents if not document.gist and digests.get(document.pk)]:
            self.remove(connection, needless)
        if owed:
            self._replace(connection, owed)

    def count_owed(self, connection: sa.Connection, model: str, scope: Scope | None) -> int:
        counted = sa.select(sa.func.count()).select_from(self.table).where(self._is_owed(model))
        if scope:
            # Adding zero makes the planner start from the backlog, and not from the entities.
            counted = counted.join(entities, entities.c.pk == self.table.c.entity_pk + 0)
            counted = counted.where(*Selection(scope).broad_conditions())
        return connection.execute(counted).scalar_one()

    def first_owed(self, connection: sa.Connection, model: str, limit: int, skipped: Collection[int]) -> list[int]:
        pk = self.table.c.entity_pk
        return list(connection.scalars(sa.select(pk).where(self._is_owed(model), ~among(pk, skipped)).limit(limit)))

    def gists(self, connection: sa.Connection, model: str, pks: Sequence[int]) -> list[Gist]:
        """Of those entities that are in the backlog."""
        return [Gist(*row) for row in connection.execute(self._gists, {"pks": list(pks), "model": model})]

    def made_before(self, connection: sa.Connection, model: str, pks: Sequence[int]) -> dict[bytes, bytes]:
        """The vectors that the model has already made of the same texts as these entities have, by digest."""
        rows = connection.execute(self._copies, {"pks": list(pks), "model": model})
        return {digest: vector for digest, vector in rows if vector}

    @abstractmethod
    def settle(self, connection: sa.Connection, model: str, gists: Sequence[Gist], made: Mapping[bytes, bytes]) -> None:
        """Give the gists their vectors, unless the entity was erased or rewritten while the model ran."""

    @abstractmethod
    def remove(self, connection: sa.Connection, pks: Sequence[int]) -> None: ...

    @abstractmethod
    def _replace(self, connection: sa.Connection, rows: list[dict[str, Any]]) -> None: ...

    @cached_property
    def _digests(self) -> sa.Select[int, bytes]:
        return sa.select(self.table.c.entity_pk, self.table.c.digest).where(among_pks(self.table.c.entity_pk))

    @cached_property
    def _gists(self) -> sa.Executable:
        is_owed = among_pks(self.table.c.entity_pk), self.table.c.model != sa.bindparam("model")
        return sa.select(*self.table.c["entity_pk", "gist", "digest"]).where(*is_owed)

    @cached_property
    def _copies(self) -> sa.Select[bytes, bytes]:
        copy = self.table.alias()
        is_copy = copy.c.model == sa.bindparam("model"), copy.c.digest == self.table.c.digest
        made = sa.select(copy.c.vector).where(*is_copy).limit(1).scalar_subquery()
        return sa.select(self.table.c.digest, made).where(among_pks(self.table.c.entity_pk))

    def _is_owed(self, model: str) -> sa.ColumnElement[bool]:
        # Unlike `!=`, two ranges use the index, so an empty backlog costs nothing to find.
        return sa.or_(self.table.c.model < model, self.table.c.model > model)
