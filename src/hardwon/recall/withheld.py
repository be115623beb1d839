"""Say why the fixes nearest to an error are not in its answer."""

from hardwon.learn.rules import rule_named
from hardwon.model.context import Context
from hardwon.model.explanations import Reason, Withheld
from hardwon.recall.overlap import Wording
from hardwon.recall.sources import ErrorSource, Sought
from hardwon.recall.tiers import Shortlist

_NEAREST = 5
_ALIKE = 0.5
"""A search always finds something. Another error is worth naming only if it has this share of the words."""
_OUTRANKED = Reason(
    rule="ranking.is_outranked",
    why="It suits the error, but a better proved fix does too, or gives the same steps.",
    place="recall/tiers.py",
)


def withheld(shortlist: Shortlist, answer: Context, source: ErrorSource, error: Sought) -> list[Withheld]:
    asked, given = shortlist.asked, {match.id for match in answer.matches}
    similar = source.similar(error, _NEAREST + len(given))
    shaped = source.with_shape(asked.shape, -1, _NEAREST + len(given))
    same = source.of_any_status(asked.signature)
    nearest, wording = dict.fromkeys([*same, *similar, *shaped]), Wording(_without_paths(error.text))
    candidates = source.candidates(nearest, asked.signature)
    found = []
    for pk in nearest:
        if (candidate := candidates.get(pk)) and candidate.fix.id not in given:
            ruled = shortlist.judge(candidate.model_copy(update={"closeness": similar.get(pk)}))
            learned = candidate.variant or candidate.fix.standing
            is_another = ruled.rule.name.startswith("match.") and not ruled.fit and pk not in {*same, *shaped}
            if is_another and wording.overlap([], _without_paths(learned.symptom.error)).of_question < _ALIKE:
                continue
            doubt = rule_named(learned.doubt) if ruled.rule.name.startswith("answer.") else None
            reasons = [_OUTRANKED] if ruled.fit else [rule.reason for rule in (ruled.rule, doubt) if rule]
            steps = [action.text for action in learned.actions]
            found.append(Withheld(id=candidate.fix.id, error=learned.symptom.error, steps=steps, reasons=reasons))
    return found[:_NEAREST]


def _without_paths(error: str) -> str:
    """Most of a project's errors share its folders."""
    return " ".join(word for word in error.split() if "/" not in word)
