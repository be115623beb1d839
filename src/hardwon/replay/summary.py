"""Sum up a replay, as a whole and as the memory grew."""

import math
from collections.abc import Sequence

from hardwon.model.fields import Shape
from hardwon.replay.trials import Briefing, Trial

_STRETCHES = 8


class Tally(Shape):
    known_runs: int
    """How many the memory had learned at the end of these failures."""
    failures: int
    answered: int
    fixed: int
    """By the run itself."""
    fixed_and_answered: int
    agreed: int
    steps_saved: int
    recurring: int
    foretold: int
    """Of the recurring."""


class Summary(Shape):
    runs: int
    total: Tally
    growth: list[Tally]
    """Equal stretches of the failures, in order."""
    answers: list[Trial]
    requests: int
    briefs: list[Briefing]
    """Those that said something."""
    standing_advice: dict[str, str]
    """Of each project that has any, at the end."""


def summary_of(runs: Sequence[tuple[Briefing | None, list[Trial]]], standing_advice: dict[str, str]) -> Summary:
    trials = [trial for _, of_run in runs for trial in of_run]
    briefs = [brief for brief, _ in runs if brief]
    size = max(1, math.ceil(len(trials) / _STRETCHES))
    return Summary(
        runs=len(runs),
        requests=len(briefs),
        briefs=[brief for brief in briefs if brief.text],
        standing_advice=standing_advice,
        total=_tally(trials),
        growth=[_tally(trials[start : start + size]) for start in range(0, len(trials), size)],
        answers=[trial for trial in trials if trial.tier],
    )


def _tally(trials: Sequence[Trial]) -> Tally:
    return Tally(
        known_runs=trials[-1].known_runs if trials else 0,
        failures=len(trials),
        answered=sum(bool(trial.tier) for trial in trials),
        fixed=sum(bool(trial.did) for trial in trials),
        fixed_and_answered=sum(bool(trial.did and trial.tier) for trial in trials),
        agreed=sum(trial.agrees for trial in trials),
        steps_saved=sum(trial.steps_saved for trial in trials),
        recurring=sum(trial.recurs for trial in trials),
        foretold=sum(trial.recurs and trial.was_foretold for trial in trials),
    )
