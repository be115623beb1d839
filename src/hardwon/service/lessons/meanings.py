"""Compare short texts by their meaning."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from hardwon.lessons.stance import stance_of
from hardwon.recall.embedding import Embedder
from hardwon.words import overlap

K = TypeVar("K")

_LOOKED_AT = 8


class Meanings:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._vector = lru_cache(maxsize=4096)(self._embed)

    def warm(self) -> None:
        """Call it before a transaction, which then does not wait for the model."""
        self._embedder.warm()

    def closeness(self, one: str, other: str) -> float | None:
        """The cosine, if there is a model."""
        try:
            first, second = self._vector(one[:1000]), self._vector(other[:1000])
        except LookupError:
            return None
        product = sum(a * b for a, b in zip(first, second, strict=True))
        return product / (math.hypot(*first) * math.hypot(*second) or 1)

    def _embed(self, text: str) -> list[int]:
        """It raises, so that the lack of a model is not cached."""
        if (vector := self._embedder.embed_query(text)) is None:
            raise LookupError
        return memoryview(vector).cast("b").tolist()


def nearest(statement: str, texts: Mapping[K, str]) -> Iterable[K]:
    """The few that are worth comparing, by the words that they share."""
    terms = stance_of(statement).terms
    shares = {key: (len(terms & (own := stance_of(text).terms)), overlap(terms, own)) for key, text in texts.items()}
    return [key for key in sorted(shares, key=shares.__getitem__, reverse=True)[:_LOOKED_AT] if shares[key][0]]
