"""What speaks for each file being the place of a task."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import timedelta
from functools import lru_cache
from posixpath import basename, splitext
from typing import NamedTuple

from hardwon.model.context import Hit
from hardwon.model.places import Footprint
from hardwon.words import STOP_WORDS, split_words, stem

_FILE_NAME = re.compile(r"(?<![\w./@+-])[\w./@+-]{1,300}")
_OF_TESTS = frozenset({"test", "spec"})
_TELLING = 6
"""The rarity, in nats, that a path's words must share with a task to count in full."""
_WORDS = 0.6
"""Their share in the likeness of two tasks. The rest is meaning: a cosine between the next two."""
_UNRELATED = 0.25
_CLOSE = 0.5
_HALF_LIFE = timedelta(hours=12)
_SHORT_HALF_LIFE = 10
_LONG_HALF_LIFE = 100
"""In tasks, as is the short one."""


class Signs(NamedTuple):
    named: float
    """The task names it. Files of one name share that."""
    name_words: float
    """The task holds all the words of its name."""
    path_words: float
    """It holds rare words of its path."""
    similar_edited: float
    similar_touched: float
    edited_just_now: float
    touched_lately: float
    touched_often: float


class Similar(NamedTuple):
    footprint: Footprint
    likeness: float


class Nearby(NamedTuple):
    """The tasks whose files are candidates."""

    similar: list[Similar]
    latest: list[Footprint]
    """The newest first."""

    @property
    def every(self) -> list[Footprint]:
        return [*self.latest, *(one.footprint for one in self.similar)]


def similar_among(hits: Sequence[Hit], footprints: Mapping[int, Footprint]) -> list[Similar]:
    span = max([_CLOSE, *(hit.closeness or 0 for hit in hits)]) - _UNRELATED
    return [
        Similar(one, _WORDS * hit.by_words + (1 - _WORDS) * max((hit.closeness or 0) - _UNRELATED, 0) / span)
        for hit in hits
        if (one := footprints.get(hit.pk)) and one.touched
    ]


def signs_of(task: str, nearby: Nearby) -> dict[str, Signs]:
    similar, latest = nearby
    paths = sorted({path for one in nearby.every for path in one.touched})
    words = _words(task)
    named, by_path = _named(task, paths), _by_path(words, paths)
    # Cubed, so that a few close tasks outweigh many distant ones. With one more, so that a lone task counts less.
    total = 1 + sum(one.likeness**3 for one in similar)
    edited = _shares((one.footprint.edited, one.likeness**3 / total) for one in similar)
    touched = _shares((one.footprint.touched, one.likeness**3 / total) for one in similar)
    # A commit ends its work, and a conversation often does not. A project that has rested is as it was left.
    talks = [one for one in latest if not one.is_commit]
    just_now = _shares((one.edited, 0.5 ** ((talks[0].at - one.at) / _HALF_LIFE)) for one in talks)
    lately = _shares((one.touched, 0.5 ** (age / _SHORT_HALF_LIFE)) for age, one in enumerate(latest))
    often = _shares((one.touched, 0.5 ** (age / _LONG_HALF_LIFE)) for age, one in enumerate(latest))
    return {
        path: Signs(
            named[path],
            float(bool(name := _name_words(path)) and name <= words),
            by_path[path],
            math.sqrt(edited[path]),
            math.sqrt(touched[path]),
            math.log1p(3 * just_now[path]),
            math.log1p(3 * lately[path]),
            math.log1p(3 * often[path]),
        )
        for path in paths
    }


def _shares(tasks: Iterable[tuple[Sequence[str], float]]) -> defaultdict[str, float]:
    """A task with many files says less of each."""
    shares = defaultdict[str, float](float)
    for paths, weight in tasks:
        share = weight / math.sqrt(len(paths) or 1)
        for path in paths:
            shares[path] += share
    return shares


def _named(task: str, paths: Collection[str]) -> defaultdict[str, float]:
    by_name = defaultdict(list)
    for path in paths:
        by_name[basename(path)].append(path)
    named = defaultdict[str, float](float)
    for said in {
        word.strip("@").rstrip(".").removeprefix("./") for word in _FILE_NAME.findall(task.replace("\\", "/"))
    }:
        meant = [
            path
            for path in by_name.get(basename(said), ())
            if f"/{path}".endswith(f"/{said}") or said.endswith(f"/{path}")
        ]
        for path in meant:
            named[path] = max(named[path], 1 / len(meant))
    return named


def _by_path(words: frozenset[str], paths: Collection[str]) -> defaultdict[str, float]:
    shared = {path: common for path in paths if (common := words & _path_words(path))}
    holders = Counter(word for common in shared.values() for word in common)
    rarity = {word: math.log1p((len(paths) - count + 0.5) / (count + 0.5)) for word, count in holders.items()}
    scores = {path: math.fsum(map(rarity.__getitem__, common)) for path, common in shared.items()}
    best = max([_TELLING, *scores.values()])
    return defaultdict(float, {path: score / best for path, score in scores.items()})


def _words(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in split_words(text) if len(word) > 1 and word not in STOP_WORDS)


_path_words = lru_cache(maxsize=10_000)(_words)


@lru_cache(maxsize=10_000)
def _name_words(path: str) -> frozenset[str]:
    """A test has the name of what it tests."""
    return _words(splitext(basename(path))[0]) - _OF_TESTS
