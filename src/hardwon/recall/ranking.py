"""Order what a search found: first by each entity's own text, then the best of them by their surroundings."""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from hardwon.model.hits import Traits, Turn, WordHits
from hardwon.recall.periods import named_periods

REACH = 2
"""A record's neighbours are this many positions on each side."""
NEAREST = 1000
"""How many entities can be found by meaning alone."""

_LEADERS = 60
_UNRELATED = 0.25
"""A cosine up to this says nothing."""
_CLOSE = 0.5
"""The best cosine counts in full only from here on."""

# An entity's own relevance is from 0 to 1.
_WORDS = 0.6
# Shares that a record adds to it.
_NEIGHBOUR = 0.3
_QUESTION = 0.3
_PASSAGE = 0.6
_RUN = 0.3
# Factors.
_SPEAKER = 1.3
_PERIOD = 2.0
_MEMORY = 1.5

_EVERY_WORD = 1.0
"""Added last, and once more for the very phrase: what holds the words comes before what only stands near them."""

_SPEAKER_LABEL = re.compile(r"(\w+)[\w .'-]{0,30}: ")


class Ranking:
    def __init__(self, query: str, hits: WordHits, cosines: Mapping[int, float]) -> None:
        self._hits = hits
        self._names = set(re.findall(r"\w+", query.casefold()))
        self._periods = named_periods(query)
        self.by_words = _summed(hits.words)
        self._best_by_words = max(self.by_words.values(), default=1.0)
        by_words = {pk: _WORDS * score / self._best_by_words for pk, score in self.by_words.items()}
        self._own = _summed([by_words, _by_meaning(cosines)])
        holders = set(min(hits.words, key=len, default=())).intersection(*hits.words)
        self._literal = _summed([dict.fromkeys(holders, _EVERY_WORD), dict.fromkeys(hits.phrase, _EVERY_WORD)])
        self._alone = _summed([self._own, self._literal])

    def best_alone(self, limit: int) -> list[int]:
        """The best by their own text."""
        return _best(self._alone, limit)

    def leaders(self) -> set[int]:
        """The entities whose surroundings are worth reading. No amount of evidence crowds out the best memories."""
        memories = {pk: self._alone[pk] for pk in self._hits.memories if pk in self._alone}
        return {*self.best_alone(_LEADERS), *_best(memories, _LEADERS)}

    def found_of(self, pks: Iterable[int]) -> list[int]:
        return [pk for pk in pks if pk in self._own]

    def best(self, found: Mapping[int, Traits], limit: int) -> dict[int, float]:
        """Scores, best first, given the leaders and their neighbours that were found. The order ignores `limit`."""
        runs: dict[int, dict[int, int]] = defaultdict(dict)
        for pk, entity in found.items():
            if entity.turn:
                runs[entity.turn.run][entity.turn.position] = pk
        scores = dict(self._alone)
        for pk, entity in found.items():
            relevance = self._in_run(pk, entity.turn, runs, found) if entity.turn else self._by_itself(pk)
            scores[pk] = relevance * self._fit(entity) + self._literal.get(pk, 0)
        return {pk: scores[pk] for pk in _best(scores, limit)}

    def _in_run(
        self, pk: int, turn: Turn, runs: Mapping[int, Mapping[int, int]], traits: Mapping[int, Traits]
    ) -> float:
        run = runs[turn.run]
        passage = [run[at] for at in range(turn.position - REACH, turn.position + REACH + 1) if at in run]
        neighbour = max((self._own[other] for other in passage if other != pk), default=0)
        previous = run.get(turn.position - 1)
        question = self._own[previous] if previous and (before := traits[previous].turn) and before.asks else 0
        words = sum(max(word.get(other, 0) for other in passage) for word in self._hits.words)
        return (
            self._own[pk]
            + _NEIGHBOUR * neighbour
            + _QUESTION * question
            + _PASSAGE * min(words / self._best_by_words, 1.5)
            + _RUN * max(self._own[other] for other in run.values())
        )

    def _by_itself(self, pk: int) -> float:
        """What stands in no run is its own surroundings."""
        return self._own[pk] * (1 + _NEIGHBOUR + _PASSAGE + _RUN)

    def _fit(self, entity: Traits) -> float:
        factor = _PERIOD if any(entity.timestamp in period for period in self._periods) else 1.0
        if entity.confidence is not None:
            factor *= _MEMORY + entity.confidence
        if entity.turn and (label := _SPEAKER_LABEL.match(entity.turn.opening)) and label[1].casefold() in self._names:
            factor *= _SPEAKER
        return factor


def _by_meaning(cosines: Mapping[int, float]) -> dict[int, float]:
    # Where even the last of the nearest is close, as with a model that finds everything alike, closeness starts there.
    floor = max(_UNRELATED, min(cosines.values()) - 0.05) if len(cosines) >= NEAREST else _UNRELATED
    span = max([_CLOSE, *cosines.values()]) - floor
    return {pk: (1 - _WORDS) * (cosine - floor) / span for pk, cosine in cosines.items() if cosine > floor}


def _summed(parts: list[dict[int, float]]) -> dict[int, float]:
    total = dict(parts[0]) if parts else {}
    for part in parts[1:]:
        for pk, score in part.items():
            total[pk] = total.get(pk, 0) + score
    return total


def _best(scores: Mapping[int, float], limit: int) -> list[int]:
    """Of equals, the later one comes first."""
    return [pk for _, pk in heapq.nlargest(limit, zip(scores.values(), scores, strict=True))]
