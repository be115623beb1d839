"""Guess the files that a task will change."""

import heapq
import math
from collections.abc import Mapping, Sequence
from operator import mul

from hardwon.model.briefs import LikelyFile
from hardwon.recall.file_signs import Nearby, Signs, signs_of

GUESSES = 5

# Fitted by benchmarks/likely_files.py, as docs/where-the-work-is.md tells.
WEIGHTS = Signs(1.38, 0.97, 1.62, 1.22, 3.25, 0.4, 0.81, 0.11)
CALIBRATION = (0.39, 0.33, -1.98)
"""The log-odds that a file is edited: from its score, the log of its share among the candidates, and a constant."""

_LIKELY = 2 / 3
"""The chance that at least one of the named files is edited."""
_EVEN = 0.5
"""Or that the best one is."""
_WORTH_NAMING = 0.1


def likely_files(task: str, nearby: Nearby) -> list[LikelyFile]:
    chances = best_chances(signs_of(task, nearby), WEIGHTS, CALIBRATION)
    named = worth_naming(chances)
    return [
        LikelyFile(
            path=path,
            confidence=round(chance, 2),
            project=nearby.every[0].project,
            is_likely=path in named,
            last_seen=max(one.at for one in nearby.every if path in one.touched),
        )
        for path, chance in chances.items()
    ]


def best_chances(
    signs: Mapping[str, Signs], weights: Sequence[float], calibration: Sequence[float]
) -> dict[str, float]:
    scores = {path: sum(map(mul, weights, one)) for path, one in signs.items()}
    rivals = math.log(sum(map(math.exp, scores.values())) or 1)
    return {
        path: 1 / (1 + math.exp(-sum(map(mul, calibration, (scores[path], scores[path] - rivals, 1)))))
        for path in heapq.nlargest(GUESSES, scores, key=scores.__getitem__)
    }


def worth_naming(chances: Mapping[str, float]) -> list[str]:
    named = [path for path, chance in chances.items() if chance >= _WORTH_NAMING]
    of_any = 1 - math.prod(1 - chances[path] for path in named)
    return named if of_any >= _LIKELY or max(chances.values(), default=0) >= _EVEN else []
