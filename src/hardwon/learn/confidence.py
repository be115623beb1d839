"""One formula for how far any memory can be trusted."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta

from hardwon.model.fixes import Trial

_HALF_LIFE = timedelta(days=180)
_LEAST_WEIGHT = 0.25
"""However old, a trial keeps this share of its weight."""
_FAILING_STREAK = 3
_HOPELESS_STREAK = 5


def confidence(trials: Sequence[Trial], now: datetime) -> float:
    """Wilson's lower bound at one standard deviation, so that 9 of 10 outranks 1 of 1."""
    weights = [(trial.success, trial.weight * _freshness(trial.at, now)) for trial in trials]
    total = math.fsum(weight for _, weight in weights)
    if total < 1e-6:
        return 0.0
    rate = math.fsum(weight for success, weight in weights if success) / total
    margin = math.sqrt(max(rate * (1 - rate), 0) / total + 1 / (4 * total**2))
    return round(max(0.0, (rate + 1 / (2 * total) - margin) / (1 + 1 / total)), 3)


def vouched(now: datetime) -> Trial:
    """A person's word weighs a little less than seeing it work."""
    return Trial(success=True, at=now, weight=0.8)


def keeps_failing(trials: Sequence[Trial]) -> bool:
    """Its latest trials all failed. A long good record buys a little more patience."""
    successes = [trial.at for trial in trials if trial.success]
    last_success = max(successes, default=None)
    streak = sum(not trial.success and (last_success is None or trial.at > last_success) for trial in trials)
    failures = len(trials) - len(successes)
    return (
        streak >= _HOPELESS_STREAK
        or streak >= max(_FAILING_STREAK, len(successes) / 2)
        or failures >= _HOPELESS_STREAK * max(len(successes), 1)
    )


def _freshness(at: datetime, now: datetime) -> float:
    age = max(now - at, timedelta()).days
    return max(_LEAST_WEIGHT, math.pow(0.5, age / _HALF_LIFE.days))
