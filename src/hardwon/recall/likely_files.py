"""Guess the files that a task will change."""

import heapq
import math
from collections.abc import Mapping, Sequence
from operator import mul

from hardwon.model.briefs import LikelyFile
from hardwon.model.places import Footprint
from hardwon.recall.file_signs import Signs, Similar, signs_of

LATEST = 100
"""Tasks whose files are candidates, beside those of the similar ones."""
GUESSES = 5

# Fitted by benchmarks/likely_files.py, as docs/where-the-work-is.md tells.
WEIGHTS = Signs(1.1, 0.9, 1.9, 1.1, 1.9, 0.8, 0.2, 0.4)
CALIBRATION = (0.5, 0.5, -3.0)
"""The log-odds that a file is edited: from its score, the log of its share among the candidates, and a constant."""

_LIKELY = 0.7
"""The chance that at least one of the named files is edited."""
_WORTH_NAMING = 0.15


def likely_files(task: str, similar: Sequence[Similar], latest: Sequence[Footprint]) -> list[LikelyFile]:
    chances = best_chances(signs_of(task, similar, latest), WEIGHTS, CALIBRATION)
    named = worth_naming(chances)
    tasks = [*latest, *(one.footprint for one in similar)]
    return [
        LikelyFile(
            path=path,
            confidence=round(chance, 2),
            is_likely=path in named,
            last_seen=max(one.at for one in tasks if path in one.touched),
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
    return named if 1 - math.prod(1 - chances[path] for path in named) >= _LIKELY else []
