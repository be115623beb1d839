"""Search the index for one question."""

from collections.abc import Collection, Iterator

from hardwon.model.access import Scope
from hardwon.model.context import Hit
from hardwon.model.hits import WordHits
from hardwon.recall.embedding import Embedder
from hardwon.recall.ranking import NEAREST, Ranking
from hardwon.recall.sources import Sought
from hardwon.recall.wording import words_of
from hardwon.settings import Settings
from hardwon.store import entities
from hardwon.store.database import Database
from hardwon.store.search import Selection
from hardwon.words import compounds_apart

_END_LENGTH = 1000
"""A longer text than two of these is searched by its ends, where a log states its command and its error."""
_AT_ONCE = 40
_KNOWN_MODEL = Settings.model_fields["embedding_model"].default
"""The judges know what a cosine of this model means. Another's only brings candidates."""


def ends_of(text: str) -> str:
    return text if len(text) <= 2 * _END_LENGTH else f"{text[:_END_LENGTH]}\n{text[-_END_LENGTH:]}"


class Finder:
    """It embeds its question once, and only when that is needed."""

    def __init__(self, database: Database, embedder: Embedder) -> None:
        self._database = database
        self._index = database.index
        self._embedder = embedder
        self._vectors: dict[str, bytes | None] = {"": None}
        self._types_held: dict[Scope, set[str]] = {}

    def similar_fixes(self, scope: Scope, error: Sought, limit: int) -> dict[int, float | None]:
        """The active fixes most like an error, best first, each with its cosine if the model gave one."""
        if not (text := ends_of(error.text.strip())):
            return {}
        hits, cosines = self._look_up(Selection(scope, entity_type="fix"), text, error.gist)
        return {pk: cosines.get(pk) for pk in Ranking(text, hits, cosines).best_alone(limit)}

    def batches(
        self, scope: Scope, types: tuple[str, ...], sought: Sought, among: Collection[int] | None = None
    ) -> Iterator[list[Hit]]:
        """The active entities most like a text, best first, a few at a time."""
        if self.types_held(scope).isdisjoint(types):
            return
        text = sought.text
        if not (words := " ".join([*words_of(text), *(one.replace(" ", "") for one in compounds_apart(text))])):
            return
        hits, cosines = self._look_up(Selection(scope, of_types=types), words, sought.gist)
        ranking = Ranking(words, hits, cosines)
        ranked = ranking.best_alone(len(cosines) + sum(map(len, hits.words)))
        ranked = [pk for pk in ranked if among is None or pk in among][:NEAREST]
        by_words = ranking.by_words
        best = max((by_words.get(pk, 0) for pk in ranked), default=0) or 1
        closeness = cosines if self._embedder.name == _KNOWN_MODEL else {}
        for start in range(0, len(ranked), _AT_ONCE):
            with self._database.read() as connection:
                found = entities.get(connection, ranked[start : start + _AT_ONCE])
            yield [
                Hit(pk, one.entity, one.part_of, by_words.get(pk, 0) / best, closeness.get(pk))
                for pk, one in found.items()
            ]

    def types_held(self, scope: Scope) -> set[str]:
        if scope not in self._types_held:
            with self._database.read() as connection:
                self._types_held[scope] = entities.types_held(connection, scope)
        return self._types_held[scope]

    def _look_up(self, selection: Selection, text: str, gist: str) -> tuple[WordHits, dict[int, float]]:
        if (gist := gist.strip()) not in self._vectors:
            self._vectors[gist] = self._embedder.embed_query(gist)
        with self._database.read() as connection:
            hits = self._index.by_words(connection, selection, text)
            if not (vector := self._vectors[gist]):
                return hits, {}
            return hits, self._index.by_meaning(connection, selection, self._embedder.name, vector, NEAREST)
