"""Search everything that is stored, by words and by meaning."""

from datetime import datetime
from functools import partial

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
from hardwon.service.asking.meanwhile import meanwhile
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
        ranking = self._ranking(_selection(caller, query), text)
        with self._database.read() as connection:
            return list(_best_of(connection, ranking, limit))

    def _best(self, selection: Selection, text: str, limit: int, cursor: str | None) -> ResultPage:
        start = read_offset(cursor)
        end = start + limit
        ranking = self._ranking(selection, text)
        with self._database.read() as connection:
            scores = _best_of(connection, ranking, end + 1)
            found = results.read(connection, dict(list(scores.items())[start:end]))
        return _page(found, write_cursor(end) if len(scores) > end else None)

    def _ranking(self, selection: Selection, text: str) -> Ranking:
        """The model and the database each work without the interpreter, so the two lookups run side by side."""
        cosines = meanwhile(partial(self._nearest, selection, text))
        with self._database.read() as connection:
            hits = self._index.by_words(connection, selection, text)
        return Ranking(text, hits, cosines())

    def _nearest(self, selection: Selection, text: str) -> dict[int, float]:
        if not (vector := self._embedder.embed_query(text[-_EMBEDDED_LENGTH:])):
            return {}
        with self._database.read() as connection:
            return self._index.by_meaning(connection, selection, self._embedder.name, vector, NEAREST)

    def _newest(self, selection: Selection, limit: int, cursor: str | None) -> ResultPage:
        before = read_cursor(cursor, _LAST_SHOWN) if cursor else None
        with self._database.read() as connection:
            keys = results.newest(connection, selection, before, limit + 1)
            found = results.read(connection, {pk: 0.0 for _, pk in keys[:limit]})
        return _page(found, write_cursor(keys[limit - 1]) if len(keys) > limit else None)


def _best_of(connection: sa.Connection, ranking: Ranking, limit: int) -> dict[int, float]:
    around = results.neighbours(connection, ranking.leaders(), REACH)
    return ranking.best(results.traits(connection, ranking.found_of(around)), limit)


def _selection(caller: Caller, query: Query) -> Selection:
    return Selection(
        scope=read_scope(caller, query.project),
        tool=tool_name(redact(query.tool)) or query.tool if query.tool else None,
        source=redact(query.source) if query.source else None,
        **query.model_dump(include={"entity_type", "since", "until", "status", "needs_review"}),
    )


def _page(found: list[Result], next_cursor: str | None) -> ResultPage:
    return ResultPage(results=found, count=len(found), next_cursor=next_cursor)
