"""Keep the errors of a task that the next run could meet too, each with what overcame it."""

import re
from collections.abc import Sequence

from hardwon.learn.skills.attempts import Attempt, error_of
from hardwon.learn.skills.own_values import relative, reusable_text
from hardwon.model.lessons import Action, Occurrence
from hardwon.model.tasks import Pitfall

MAX_PITFALLS = 6
_FAILED_TEST = re.compile(r"Assertion|\bFAIL|\bassert ")


def pitfalls_of(
    overcome: Sequence[Occurrence], attempts: Sequence[Attempt], root: str, *, is_code_change: bool
) -> tuple[Pitfall, ...]:
    """`attempts` are those that can be reused. Mending one's own change of code warns nobody."""
    failures = {one.step.position: one for one in attempts if one.failed and not one.call.edit}
    reusable = {one.step.position: one for one in attempts}
    pitfalls = {}
    for occurrence in overcome:
        failed, error = failures.get(occurrence.failed_at), relative(error_of(occurrence), root)
        is_own = _FAILED_TEST.search(error) or not reusable.keys() >= set(occurrence.fixed_by)
        if failed and not (is_code_change and is_own) and len(occurrence.actions) <= 4:
            retry = reusable.get(occurrence.confirmed_at, failed)
            remedy = tuple(_told(action, failed, retry, root) for action in occurrence.actions)
            if all(0 < len(text) <= 400 and "\n" not in text for text in remedy):
                pitfalls[error] = Pitfall(key=failed.key, error=error, remedy=remedy)
    return tuple(pitfalls.values())[:MAX_PITFALLS]


def _told(action: Action, failed: Attempt, retry: Attempt, root: str) -> str:
    """The action without the values of one run. Empty when nothing else is left of it."""
    if failed.call.form == "api":
        if action.kind != "correction" or retry.key != failed.key:
            return f"# call `{action.text.partition(' ')[0]}` {'instead' if action.kind == 'correction' else 'first'}"
        old, new = (set(zip(one.call.args[::2], one.call.args[1::2], strict=False)) for one in (failed, retry))
        names = sorted({f"`{flag.removeprefix('--')}`" for flag, _ in old ^ new})
        return f"# call it again with {', '.join(names)} corrected" if names else ""
    if action.kind != "correction":
        return relative(action.text, root)
    before, after = (reusable_text(one, "", root, any_tests=True) for one in (failed, retry))
    return after if after != before else ""
