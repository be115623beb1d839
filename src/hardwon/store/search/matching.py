"""Look a query's words up, rarest first, in the same way on each database."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from hardwon.model.hits import WordHits
from hardwon.store.search import bm25
from hardwon.store.search.selection import Selection
from hardwon.store.search.terms import Terms

ENOUGH_HITS = 1500
"""Words that would bring more hits than this only rank what the rarer ones found."""
MAX_HITS_PER_WORD = 20_000


@dataclass(frozen=True)
class Term:
    expression: str
    """In the database's own syntax."""
    counts: Sequence[int]
    """How many rows of each table hold it, whoever they belong to."""


class Lookup(ABC):
    """For one query."""

    def __init__(self, selection: Selection, selected: int, sizes: Sequence[int]) -> None:
        """`selected` counts the selection's entities, and `sizes` the rows of each table."""
        self._selection = selection
        self._selected = selected
        self._sizes = sizes
        self._memories: set[int] = set()

    def match(self, terms: Terms) -> WordHits:
        left = sorted(self._count_words(terms.words), key=lambda term: sum(term.counts))
        rare: list[Term] = []
        words: list[dict[int, float]] = []
        while affordable := self._affordable(left, sum(map(len, words))):
            words += map(self._scored, self._weights(affordable))
            rare, left = rare + affordable, left[len(affordable) :]
        if left:
            # A common word counts as if it stood once in each of its holders.
            for term, holders in zip(left, self._holders_among(left, rare, set().union(*words)), strict=True):
                words.append(dict.fromkeys(holders, bm25.rarity(self._selected, self._expected(term))))
        has_phrase = terms.phrase and set(words[0]).intersection(*words)
        phrase = self._scored(self._phrase_weights(terms.phrase)) if has_phrase else {}
        return WordHits(words, phrase, self._memories)

    def _affordable(self, terms: list[Term], found: int) -> list[Term]:
        """The first terms that can be looked up in full, and at once."""
        if self._selection.is_narrowed:
            return terms
        for number, term in enumerate(terms):
            if (found or number) and found + self._expected(term) > ENOUGH_HITS:
                return terms[:number]
            found += sum(term.counts)
        return terms

    def _expected(self, term: Term) -> int:
        """Its holders in the selection, if that is like the rest of the store."""
        return sum(term.counts) * self._selected // max(sum(self._sizes), 1)

    def _scored(self, weights: dict[int, float]) -> dict[int, float]:
        rarity = bm25.rarity(self._selected, len(weights))
        return {pk: weight * rarity for pk, weight in weights.items()}

    @abstractmethod
    def _count_words(self, words: Sequence[str]) -> list[Term]: ...

    @abstractmethod
    def _weights(self, terms: Sequence[Term]) -> list[dict[int, float]]:
        """For each term, its BM25 weight before rarity in each holder. Notes which of those are memories."""

    @abstractmethod
    def _phrase_weights(self, words: Sequence[str]) -> dict[int, float]: ...

    @abstractmethod
    def _holders_among(self, terms: Sequence[Term], rare: Sequence[Term], found: set[int]) -> list[set[int]]:
        """For each term, its holders among those that the rare terms found."""
