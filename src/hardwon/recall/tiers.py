"""Answer a question from the fixes that may suit it."""

from collections.abc import Sequence

from hardwon.learn.advice.fit import Fit, Ruled, fit
from hardwon.learn.advice.speaking import ANSWER, Offer
from hardwon.learn.fixes.cautions import is_destructive
from hardwon.model.context import Candidate, Context, Match, Seen
from hardwon.model.fixes import Caution
from hardwon.model.occurrences import Miss, Symptom
from hardwon.recall.fix_wording import is_general
from hardwon.recall.tier_texts import Advice, tier_text

_UNTRIED = 0.8
"""The share of a fix's confidence that is left when its steps were adapted."""
_SHARE_OF_BEST = 0.5
"""A tier 2 match would only distract with less than this share of the best one's confidence, or less than tier 1's."""


class Shortlist:
    """The fixes that suit a question, out of those that it has been shown."""

    def __init__(self, asked: Symptom, misses: Sequence[Miss], limit: int) -> None:
        self.asked = asked
        self._misses = misses
        self._limit = limit
        self._ranked: list[Advice] = []

    def __len__(self) -> int:
        return len(self._ranked)

    @property
    def bar(self) -> float:
        """A fix for a similar error needs more confidence than the best for this very one."""
        return next((advice.match.confidence for advice in self._ranked if advice.match.tier == 1), -1)

    def consider(self, candidates: Sequence[Candidate]) -> bool:
        """Whether they brought other steps than it had."""
        found = list(self._ranked)
        for candidate in candidates:
            for one in (candidate, *(candidate.model_copy(update={"variant": twin}) for twin in candidate.twins)):
                if fitting := self.judge(one).fit:
                    found.append(Advice(_match(one, fitting), one))
                    break
        before, self._ranked = len(self), _without_repeats(sorted(found, key=_rank))
        return len(self) > before

    def judge(self, candidate: Candidate) -> Ruled:
        fix = candidate.fix
        learned = candidate.variant or fix.standing
        ruled = fit(self.asked, learned.symptom, learned.actions, candidate.closeness, is_general=is_general(fix))
        trust = ANSWER.judge(Offer(fix, ruled.fit, self.asked, self._misses)) if ruled.fit else None
        return Ruled(None, trust) if trust and not trust.verdict else ruled

    def answer(self, seen: Seen) -> Context:
        same = _worth_reading([advice for advice in self._ranked if advice.match.tier == 1], self.asked)[: self._limit]
        similar = [advice for advice in self._ranked if advice.match.tier == 2]
        least = self.bar if same else _SHARE_OF_BEST * max((a.match.confidence for a in similar), default=0)
        similar = [advice for advice in similar if advice.match.confidence > least][: self._limit]
        return Context(
            tier_1=tier_text(same, seen),
            tier_2=tier_text(similar, Seen() if same else seen),
            tier_3="",
            matches=[advice.match for advice in (*same, *similar)],
            seen=seen,
        )


def _worth_reading(same: Sequence[Advice], asked: Symptom) -> list[Advice]:
    """An edit of other files is left out behind a command that has worked."""
    kept: list[Advice] = []
    for advice in same:
        standing = advice.candidate.fix.standing
        edits_others = standing.actions[0].kind == "edit" and not set(asked.context) & set(standing.symptom.context)
        if not (edits_others and kept and kept[0].candidate.fix.standing.actions[0].kind != "edit"):
            kept.append(advice)
    return kept


def _match(candidate: Candidate, fitting: Fit) -> Match:
    fix, standing = candidate.fix, candidate.fix.standing
    cautions: list[Caution] = [caution for caution in standing.cautions if caution != "destructive"]
    if any(map(is_destructive, fitting.steps)):
        cautions.insert(0, "destructive")
    return Match(
        tier=fitting.tier,
        id=fix.id,
        entity_type="fix",
        project=fix.project,
        score=fitting.score,
        confidence=round(standing.confidence * (_UNTRIED if fitting.adapted else 1), 3),
        error=(candidate.variant or standing).symptom.error,
        steps=list(fitting.steps),
        adapted=fitting.adapted,
        did_not_help=list(standing.did_not_help) if fitting.tier == 1 or not fitting.adapted else [],
        cautions=[*cautions, *fitting.cautions],
        successes=standing.successes,
        failures=standing.failures,
    )


def _rank(advice: Advice) -> tuple[int, bool, bool, float, int, list[str]]:
    match, is_foreign = advice.match, advice.candidate.foreign
    is_example = "example" in match.cautions
    return match.tier, is_foreign, is_example, -match.score * match.confidence, len(match.steps), match.steps


def _without_repeats(ranked: Sequence[Advice]) -> list[Advice]:
    first: dict[tuple[str, ...], Advice] = {}
    for advice in ranked:
        first.setdefault(tuple(advice.match.steps), advice)
    return list(first.values())
