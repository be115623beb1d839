"""Choose the earlier work that is on a task's subject."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from hardwon.learn.words import shorten
from hardwon.model.context import Hit
from hardwon.model.work import Account, EarlierWork
from hardwon.recall.wording import stems_of, weight
from hardwon.work.excerpts import excerpt
from hardwon.work.requests import is_worked_out, request_in
from hardwon.work.subjects import EVERYDAY, names_in, without_pointers

_WEIGHED = 10
_WORDS = 0.25
_MOST = 3
_MOST_CLOSE = 2
_REQUEST_LENGTH = 160
_CONCLUSION_LENGTH = 420
_MOST_FILES = 4

# A fit is the cosine, and up to 0.7 for words in common.
_LISTED = 0.75
_CLOSE = 0.81
_CLOSE_TOO = 1.0
"""For a second entry."""
_NAMES = 0.25
"""Added if the work holds every name of a test or a function that the task does."""
_PLACE = 0.2
"""Added if it is the best by words, and changed the files that the task points at."""
_AGEING = 0.015
_MEANING_OF_WORDS = 1.3
"""Where the model gave no cosine, the words are taken to tell it."""

# The same request or the same names need a slighter cosine than some rare words in common.
_SAME_REQUEST = 0.55
_RELATED = 0.38
_SEVERAL_WORDS = 3
_RARE_WORDS = 0.6
_NEAR = 0.52
_BEST_BY_WORDS = 0.95
_SAME_PLACE = 0.35

_TEXT_LENGTH = 2500
_UNSEEN = 6
"""Rarity is counted as if so many more entries lacked the word, since a few show nothing to be common."""


@dataclass(frozen=True)
class _Match:
    id: str
    project: str
    work: Account
    fit: float
    is_on_subject: bool


def worth_reading(hits: Sequence[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: -(hit.closeness or 0) - _WORDS * hit.by_words)[:_WEIGHED]


def earlier_work(
    task: str, similar: Sequence[Hit], nearest: Sequence[tuple[Hit, Account]], places: Mapping[str, float]
) -> list[EarlierWork]:
    """Best first. Of two that fit alike, the later one knows more. `places` are the files that the task points at."""
    request = request_in(task)
    subject, rarity = _subject(request), _Rarity(similar)
    matches = [_match(request, subject, rarity, hit, work, places) for hit, work in nearest]
    if not (matches := [match for match in matches if match.fit >= _LISTED]):
        return []
    latest = max(match.work.timestamp for match in matches)
    matches.sort(key=lambda one: _AGEING * math.log1p((latest - one.work.timestamp).days) - one.fit)
    close = [one for one in matches if one.is_on_subject and one.fit >= _CLOSE and not is_worked_out(task)]
    close[1:] = [one for one in close[1:_MOST_CLOSE] if one.fit >= _CLOSE_TOO]
    first: dict[tuple[str, str], _Match] = {}
    for one in (*close, *matches):
        first.setdefault((one.work.request, one.work.conclusion), one)
    chosen = list(first.values())[:_MOST]
    return [entry_of(one.id, one.work, subject, project=one.project, is_close=one in close) for one in chosen]


class _Rarity:
    """A word that most similar work holds, such as the product's name, tells little of which is meant."""

    def __init__(self, similar: Sequence[Hit]) -> None:
        self._texts = [hit.entity.content[:_TEXT_LENGTH].lower() for hit in similar]
        self._weights: dict[str, float] = {}

    def of(self, stems: Iterable[str]) -> float:
        return sum(map(self._weight, stems))

    def _weight(self, stem: str) -> float:
        if stem not in self._weights:
            holders = sum(stem in text for text in self._texts)
            self._weights[stem] = (1 - holders / (len(self._texts) + _UNSEEN)) ** 2
        return self._weights[stem]


def _match(
    request: str, subject: set[str], rarity: _Rarity, hit: Hit, work: Account, places: Mapping[str, float]
) -> _Match:
    """A request such as "review this branch" has no subject: it is like many, and none of them tells of this branch."""
    asked = _subject(work.request)
    told = asked.union(*map(stems_of, [work.follow_ups, work.conclusion, *work.files]))
    wanted, named = (subject, asked) if subject else (set(stems_of(request)), set(stems_of(work.request)))
    of_request = len(wanted & named) / math.sqrt(len(wanted) * len(named) or 1)
    by_words = 0.4 * of_request + 0.3 * len(wanted & told) / (len(wanted) or 1)
    closeness = _MEANING_OF_WORDS * by_words if hit.closeness is None else hit.closeness
    is_asked_again = bool(subject) and subject <= asked and of_request >= _SAME_REQUEST
    names, said = names_in(request), names_in(f"{work.request}\n{work.conclusion}")
    has_its_names = names <= said and rarity.of(names) >= _RARE_WORDS
    shares_rare_words = len(subject & told) >= _SEVERAL_WORDS and rarity.of(subject & asked) >= _RARE_WORDS
    is_there = sum(places.get(path, 0) for path in work.files) >= _SAME_PLACE
    has_its_place = is_there and hit.by_words >= _BEST_BY_WORDS and len(subject & told) >= _SEVERAL_WORDS
    is_same = is_asked_again or has_its_names or has_its_place
    is_on_subject = (is_same and closeness >= _RELATED) or (shares_rare_words and closeness >= _NEAR)
    fit = by_words + closeness + max(_NAMES * has_its_names, _PLACE * has_its_place)
    return _Match(hit.entity.id, hit.entity.project, work, fit, is_on_subject and bool(work.conclusion or work.files))


def _subject(request: str) -> set[str]:
    return {word for word in stems_of(without_pointers(request)) if weight(word) == 1} - EVERYDAY


def entry_of(
    id: str, work: Account, subject: set[str], *, project: str | None = None, is_close: bool = True
) -> EarlierWork:
    """Of its conclusion, the sentences that hold these stems are preferred."""
    return EarlierWork(
        id=id,
        request=shorten(work.request, _REQUEST_LENGTH),
        conclusion=excerpt(work.conclusion, _CONCLUSION_LENGTH, lambda one: len(subject & {*stems_of(one)}) ** 0.7),
        files=work.files[:_MOST_FILES],
        timestamp=work.timestamp,
        project=project,
        state=work.state,
        is_close=is_close,
    )
