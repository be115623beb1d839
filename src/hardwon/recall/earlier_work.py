"""Choose the earlier work that is on a task's subject."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from hardwon.learn.words import shorten
from hardwon.model.context import Hit
from hardwon.model.work import Account, EarlierWork
from hardwon.recall.wording import stems_of, weight
from hardwon.work.excerpts import excerpt
from hardwon.work.requests import request_in
from hardwon.work.subjects import EVERYDAY, without_pointers

_WEIGHED = 10
_WORDS = 0.25
_MOST = 3
_LISTED = 0.75
_CLOSE = 0.84
_CLOSE_TOO = 0.98
"""For a second or a third entry."""
_MEANING_OF_WORDS = 1.3
"""Where the model gave no cosine, the words are taken to tell it."""
_SEVERAL_WORDS = 3
_SAME_REQUEST = 0.55
_AGEING = 0.015
_REQUEST_LENGTH = 160
_CONCLUSION_LENGTH = 420
_MOST_FILES = 4


@dataclass(frozen=True)
class _Match:
    id: str
    project: str
    work: Account
    fit: float
    is_on_subject: bool


def worth_reading(hits: Sequence[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: -(hit.closeness or 0) - _WORDS * hit.by_words)[:_WEIGHED]


def earlier_work(task: str, nearest: Sequence[tuple[Hit, Account]]) -> list[EarlierWork]:
    """Best first. Of two that fit alike, the later one knows more."""
    request = request_in(task)
    subject = _subject(request)
    matches = [match for hit, work in nearest if (match := _match(request, subject, hit, work)).fit >= _LISTED]
    if not matches:
        return []
    latest = max(match.work.timestamp for match in matches)
    matches.sort(key=lambda one: _AGEING * math.log1p((latest - one.work.timestamp).days) - one.fit)
    close = [one for one in matches if one.is_on_subject and one.fit >= _CLOSE]
    close[1:] = [one for one in close[1:] if one.fit >= _CLOSE_TOO]
    entries = [entry_of(one.id, one.work, subject, project=one.project, is_close=one in close) for one in matches]
    distinct = {(one.request, one.conclusion): one for one in reversed(entries)}
    return sorted((one for one in entries if one in distinct.values()), key=lambda one: not one.is_close)[:_MOST]


def _match(request: str, subject: set[str], hit: Hit, work: Account) -> _Match:
    """A request such as "review this branch" has no subject: it is like many, and none of them tells of this branch."""
    asked = _subject(work.request)
    told = asked.union(*map(stems_of, [work.follow_ups, work.conclusion, *work.files]))
    wanted, named = (subject, asked) if subject else (set(stems_of(request)), set(stems_of(work.request)))
    of_request = len(wanted & named) / math.sqrt(len(wanted) * len(named) or 1)
    by_words = 0.4 * of_request + 0.3 * len(wanted & told) / (len(wanted) or 1)
    fit = by_words + (_MEANING_OF_WORDS * by_words if hit.closeness is None else hit.closeness)
    is_on_subject = bool(subject) and (len(subject & told) >= _SEVERAL_WORDS or of_request >= _SAME_REQUEST)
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
