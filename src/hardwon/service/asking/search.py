"""Search everything that is stored, by words and by meaning."""

from datetime import datetime

import sqlalchemy as sa
from pydantic import TypeAdapter

from hardwon.learn import tool_name
from hardwon.model.access import Caller
from hardwon.model.fields import Instant
from hardwon.model.search import Query, Result, ResultPage
from hardwon.recall.embedding import Embedder
from hardwon.recall.ranking import NEAREST, REACH, Ranking
from hardwon.redaction import redact
from hardwon.service.access import read_scope
from hardwon.service.asking.finder import ends_of
from hardwon.service.cursors import Count, read_cursor, read_offset, write_cursor
from hardwon.store.database import Database
from hardwon.store.search import Selection, results

_EMBEDDED_LENGTH = 1000
_LAST_SHOWN: TypeAdapter[tuple[datetime, int]] = TypeAdapter(tuple[Instant, Count])


class Search:
    def __init__(self, database: Database, embedder: Embedder) -> None:
        self._database = database
        self._index = database.index
        self._embedder = embedder

    def query(self, caller: Caller, query: Query) -> ResultPage:
        """Search everything, by words and by meaning. Without a query, the newest come first."""
        selection = _selection(caller, query)
        if text := ends_of(redact(query.query or "").strip()):
            return self._best(selection, text, query.limit, query.cursor)
        return self._newest(selection, query.limit, query.cursor)

    def best_keys(self, caller: Caller, query: Query, limit: int) -> list[int]:
        text = ends_of(redact(query.query or "").strip())
        vector = self._embedder.embed_query(text[-_EMBEDDED_LENGTH:])
        with self._database.read() as connection:
            return list(self._ranked(connection, _selection(caller, query), text, vector, limit))

    def _nearest(self, connection: sa.Connection, selection: Selection, vector: bytes | None) -> dict[int, float]:
        return self._index.by_meaning(connection, selection, self._embedder.name, vector, NEAREST) if vector else {}

    def _best(self, selection: Selection, text: str, limit: int, cursor: str | None) -> ResultPage:
        start = read_offset(cursor)
        end = start + limit
        vector = self._embedder.embed_query(text[-_EMBEDDED_LENGTH:])
        with self._database.read() as connection:
            scores = self._ranked(connection, selection, text, vector, end + 1)
            found = results.read(connection, dict(list(scores.items())[start:end]))
        return _page(found, write_cursor(end) if len(scores) > end else None)

    def _ranked(
        self, connection: sa.Connection, selection: Selection, text: str, vector: bytes | None, limit: int
    ) -> dict[int, float]:
        hits = self._index.by_words(connection, selection, text)
        ranking = Ranking(text, hits, self._nearest(connection, selection, vector))
        around = results.neighbours(connection, ranking.leaders(), REACH)
        return ranking.best(results.traits(connection, ranking.found_of(around)), limit)

    def _newest(self, selection: Selection, limit: int, cursor: str | None) -> ResultPage:
        before = read_cursor(cursor, _LAST_SHOWN) if cursor else None
        with self._database.read() as connection:
            keys = results.newest(connection, selection, before, limit + 1)
            found = results.read(connection, {pk: 0.0 for _, pk in keys[:limit]})
        return _page(found, write_cursor(keys[limit - 1]) if len(keys) > limit else None)


def _selection(caller: Caller, query: Query) -> Selection:
    return Selection(
        scope=read_scope(caller, query.project),
        tool=tool_name(redact(query.tool)) or query.tool if query.tool else None,
        source=redact(query.source) if query.source else None,
        **query.model_dump(include={"entity_type", "since", "until", "status", "needs_review"}),
    )


def _page(found: list[Result], next_cursor: str | None) -> ResultPage:
    return ResultPage(results=found, count=len(found), next_cursor=next_cursor)
