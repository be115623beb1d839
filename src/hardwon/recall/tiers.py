"""Answer a question from the fixes that may suit it."""

from collections.abc import Sequence

from hardwon.learn.advice.fit import Fit, fit
from hardwon.learn.fixes.actions import written_actions
from hardwon.learn.fixes.cautions import is_destructive
from hardwon.learn.fixes.standing import was_tried
from hardwon.model.context import Candidate, Context, Match, Seen
from hardwon.model.fixes import Caution
from hardwon.model.lessons import Miss, Symptom
from hardwon.recall.tier_texts import Advice, tier_text

_UNTRIED = 0.8
"""The share of a fix's confidence that is left when its steps were adapted."""
_SHARE_OF_BEST = 0.5
"""A tier 2 match with less than this share of the best match's confidence would only distract."""


def answer(asked: Symptom, candidates: Sequence[Candidate], misses: Sequence[Miss], seen: Seen, limit: int) -> Context:
    found = []
    for candidate in candidates:
        standing = candidate.fix.standing
        fitting = fit(asked, standing.symptom, standing.actions, candidate.closeness)
        if fitting and not (fitting.tier == 2 and _has_failed_here(fitting, asked, misses)):
            found.append(Advice(_match(candidate, fitting), candidate))
    ranked = _without_repeats(sorted(found, key=_rank))
    same = [advice for advice in ranked if advice.match.tier == 1][:limit]
    best = max((advice.match.confidence for advice in ranked), default=0.0)
    similar = [a for a in ranked if a.match.tier == 2 and a.match.confidence >= _SHARE_OF_BEST * best][:limit]
    return Context(
        tier_1=tier_text(same, seen),
        tier_2=tier_text(similar, Seen() if same else seen),
        tier_3="",
        matches=[advice.match for advice in (*same, *similar)],
        seen=seen,
    )


def _has_failed_here(fitting: Fit, asked: Symptom, misses: Sequence[Miss]) -> bool:
    """A run has tried these steps on this very error, in vain."""
    return bool(misses) and any(was_tried(written_actions(fitting.steps, asked), miss) for miss in misses)


def _match(candidate: Candidate, fitting: Fit) -> Match:
    fix, standing = candidate.fix, candidate.fix.standing
    cautions: list[Caution] = [caution for caution in standing.cautions if caution != "destructive"]
    if any(map(is_destructive, fitting.steps)):
        cautions.insert(0, "destructive")
    if fitting.installs_unverified:
        cautions.append("unverified_package")
    return Match(
        tier=fitting.tier,
        id=fix.id,
        entity_type="fix",
        project=fix.project,
        score=fitting.score,
        confidence=round(standing.confidence * (_UNTRIED if fitting.adapted else 1), 3),
        error=standing.symptom.error,
        steps=list(fitting.steps),
        adapted=fitting.adapted,
        did_not_help=list(standing.did_not_help) if fitting.tier == 1 or not fitting.adapted else [],
        cautions=cautions,
        successes=standing.successes,
        failures=standing.failures,
    )


def _rank(advice: Advice) -> tuple[int, bool, float, int, list[str]]:
    match = advice.match
    return match.tier, advice.candidate.foreign, -match.score * match.confidence, len(match.steps), match.steps


def _without_repeats(ranked: Sequence[Advice]) -> list[Advice]:
    first: dict[tuple[str, ...], Advice] = {}
    for advice in ranked:
        first.setdefault(tuple(advice.match.steps), advice)
    return list(first.values())
