"""Choose a project's commands from how its latest conversations used them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from hardwon.learn.trust import AGREEING, independent
from hardwon.model.commands import ProjectCommand, StoredUse
from hardwon.model.fixes import Origin

USES_WEIGHED = 200
"""Of each purpose, the latest."""

_FADING = 0.75
"""A conversation counts this much of the next one that ran a command for the same purpose in the same place."""
_NARROWED = 0.4
"""A run on some tests or files counts this much of a whole one."""
_COMPANIONS_SHARE = 0.3
_MOST_IN_A_PLACE = 3
_IN_USE = 20
"""A place where none of this many of the latest conversations ran it may no longer exist."""
_STRAY = 8
_NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass
class _Form:
    latest: StoredUse
    passes: dict[int, float] = field(default_factory=dict)
    """The weight of each conversation in which it passed."""
    failures: set[int] = field(default_factory=set)
    passed_at: datetime = _NEVER

    @property
    def score(self) -> float:
        return sum(self.passes.values())


def choose(uses: Iterable[StoredUse]) -> Iterator[ProjectCommand]:
    """From one project's uses for one purpose. The places that most conversations work in come first."""
    uses = sorted(uses, key=lambda stored: (stored.use.at, stored.run), reverse=True)
    ages = _ages(uses)
    places: dict[tuple[str, str], list[StoredUse]] = defaultdict(list)
    for stored in uses:
        places[stored.use.folder, stored.use.part].append(stored)
    chosen = filter(None, (_best(_working(here, ages)) for here in places.values()))
    ranked = sorted(chosen, key=lambda forms: -sum(_FADING**age for age in forms[0].passes))
    yield from (_command(form) for forms in ranked for form in forms if not _is_stray(form, ranked[0]))


def _is_stray(form: _Form, usual: Sequence[_Form]) -> bool:
    """The usual tool, run from wherever the agent happened to stand."""
    same = (one for one in usual if one is not form and one.latest.use.tool == form.latest.use.tool)
    return not form.latest.use.part and any(len(one.passes) >= _STRAY * len(form.passes) for one in same)


def _ages(latest_first: Sequence[StoredUse]) -> dict[int, int]:
    """For each run, how many conversations came after its own. Forks and subagents share theirs."""
    lineages = {stored.run: stored.lineage for stored in latest_first}
    order = {run: at for at, run in enumerate(lineages)}
    groups = independent(Origin(run=run, ingest_id="", source=None, lineage=one) for run, one in lineages.items())
    groups.sort(key=lambda runs: min(order[run] for run in runs))
    return {run: age for age, runs in enumerate(groups) for run in runs}


def _working(latest_first: Sequence[StoredUse], ages: dict[int, int]) -> list[_Form]:
    """The forms that have passed since they, or their tool, last broke."""
    weights = {age: _FADING**rank for rank, age in enumerate(sorted({ages[stored.run] for stored in latest_first}))}
    forms: dict[str, _Form] = {}
    is_gone: dict[str, bool] = {}
    for stored in latest_first:
        use, age = stored.use, ages[stored.run]
        form = forms.setdefault(use.command, _Form(stored))
        is_gone.setdefault(use.tool, use.is_gone)
        if use.passed_at:
            form.passes[age] = max(form.passes.get(age, 0), weights[age] * (_NARROWED if use.is_narrowed else 1))
            form.passed_at = max(form.passed_at, use.passed_at)
        if use.broke_at:
            form.failures.add(age)
    return [one for one in forms.values() if not one.latest.use.broke_at and not is_gone[one.latest.use.tool]]


def _best(forms: list[_Form]) -> list[_Form]:
    """The best, and those that conversations keep running beside it. One that they ran in its place is a rival."""
    ranked = sorted(forms, key=lambda form: (-form.score, len(form.latest.use.command)))
    chosen = ranked[:1]
    for form in ranked[1:]:
        use, best = form.latest.use, chosen[0]
        is_new = all(
            use.tool != one.latest.use.tool and (use.script or None) != one.latest.use.script for one in chosen
        )
        is_beside = len(form.passes.keys() & best.passes.keys()) >= AGREEING
        if is_new and is_beside and form.score >= _COMPANIONS_SHARE * best.score:
            chosen.append(form)
    return chosen[:_MOST_IN_A_PLACE]


def _command(form: _Form) -> ProjectCommand:
    use = form.latest.use
    return ProjectCommand(
        purpose=use.purpose,
        command=use.command,
        folder=use.folder,
        successes=len(form.passes),
        failures=len(form.failures),
        is_agreed=sum(age < _IN_USE for age in form.passes) >= AGREEING,
        last_passed=form.passed_at,
        project=form.latest.project,
    )
