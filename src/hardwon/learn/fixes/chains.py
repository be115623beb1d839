"""A fix that only led to the next error about the same thing is offered with that error's fix."""

from collections.abc import Sequence

from hardwon.learn.words import terms
from hardwon.model.occurrences import Occurrence


def chained(occurrences: Sequence[Occurrence]) -> tuple[Occurrence, ...]:
    by_failure = {occurrence.failed_at: occurrence for occurrence in occurrences}
    return tuple(_with(one, by_failure.get(one.confirmed_at)) for one in occurrences)


def _with(first: Occurrence, second: Occurrence | None) -> Occurrence:
    if second and _adds_flags(second, first):
        return first.model_copy(update={"actions": second.actions})
    if second and _completes(second, first):
        return first.model_copy(update={"actions": first.actions + second.actions})
    return first


def _adds_flags(second: Occurrence, first: Occurrence) -> bool:
    """The command was corrected twice for one complaint, and the second time kept all of the first."""
    if [action.kind for action in (*first.actions, *second.actions)] != ["correction"] * 2 or first.symptom.raiser:
        return False
    shared = terms(first.symptom.error) & terms(second.symptom.error) - terms(first.symptom.tool)
    return bool(shared) and set(first.actions[0].text.split()) < set(second.actions[0].text.split())


def _completes(second: Occurrence, first: Occurrence) -> bool:
    if any(action.kind != "command" for action in (*first.actions, *second.actions)) or first.symptom.raiser:
        return False
    one, other = (terms(" ".join(action.text for action in fix.actions)) for fix in (first, second))
    subject = one & other & terms(first.symptom.error) - terms(first.symptom.tool)
    return bool(subject) and first.symptom.shape != second.symptom.shape and first.remedy != second.remedy
