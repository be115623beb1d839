"""Guess the files that a task will change."""

import heapq
import math
from collections.abc import Mapping, Sequence
from operator import mul
from typing import NamedTuple

from hardwon.model.briefs import LikelyFile
from hardwon.model.work import EarlierWork
from hardwon.recall.file_signs import Nearby, Signs, signs_of
from hardwon.work.requests import is_worked_out

GUESSES = 5

# Fitted by benchmarks/likely_files.py, as docs/explanation/where-the-work-is.md tells.
WEIGHTS = Signs(1.38, 0.97, 1.62, 1.22, 3.25, 0.4, 0.81, 0.11)
CALIBRATION = (0.39, 0.33, -1.98)
"""The log-odds that a file is edited: from its score, the log of its share among the candidates, and a constant."""

_LIKELY = 2 / 3
"""The chance that at least one of the named files is edited."""
_LIKELY_ALONE = 0.5
"""Or that the best one is."""
_WORTH_NAMING = 0.1
_TIED = 0.35
"""With less of the task's words in its path, a file is a guess only for being busy."""


class Guesses(NamedTuple):
    files: list[LikelyFile]
    pointed_at: dict[str, float]
    """The chances of those whose paths hold the task's words."""


def likely_files(task: str, nearby: Nearby) -> Guesses:
    signs = signs_of(task, nearby)
    chances = best_chances(signs, WEIGHTS, CALIBRATION)
    named = [] if is_worked_out(task) else worth_naming(chances, signs)
    files = [
        LikelyFile(
            path=path,
            confidence=round(chance, 2),
            project=nearby.every[0].project,
            is_likely=path in named,
            last_seen=max(one.at for one in nearby.every if path in one.touched),
        )
        for path, chance in chances.items()
    ]
    return Guesses(files, {path: chance for path, chance in chances.items() if signs[path].path_words >= _TIED})


def best_chances(
    signs: Mapping[str, Signs], weights: Sequence[float], calibration: Sequence[float]
) -> dict[str, float]:
    scores = {path: sum(map(mul, weights, one)) for path, one in signs.items()}
    rivals = math.log(sum(map(math.exp, scores.values())) or 1)
    return {
        path: 1 / (1 + math.exp(-sum(map(mul, calibration, (scores[path], scores[path] - rivals, 1)))))
        for path in heapq.nlargest(GUESSES, scores, key=scores.__getitem__)
    }


def worth_naming(chances: Mapping[str, float], signs: Mapping[str, Signs]) -> list[str]:
    """None if the best guess is the file that the task names, or if nothing in the task points at it."""
    named = [path for path, chance in chances.items() if chance >= _WORTH_NAMING]
    if not named or signs[named[0]].named == 1 or signs[named[0]].path_words < _TIED:
        return []
    of_any = 1 - math.prod(1 - chances[path] for path in named)
    return named if of_any >= _LIKELY or chances[named[0]] >= _LIKELY_ALONE else []


def borne_out(files: Sequence[LikelyFile], work: Sequence[EarlierWork]) -> list[LikelyFile]:
    """The guesses are likely too if work on the task's very subject changed one of them."""
    changed = {path for one in work if one.is_close for path in one.files}
    if changed.isdisjoint(one.path for one in files):
        return list(files)
    return [one.model_copy(update={"is_likely": one.confidence >= _WORTH_NAMING}) for one in files]
