"""What to know before following a skill: the errors that its runs met, and the steps to beware of."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache

from hardwon.learn.fixes.cautions import cautions_of, is_destructive
from hardwon.learn.skills.attempts import Attempt, error_of
from hardwon.learn.skills.own_values import relative, reusable_text
from hardwon.learn.trust import AGREEING
from hardwon.learn.words import shorten
from hardwon.model.occurrences import Action, Occurrence, Symptom
from hardwon.model.tasks import LearnedStep, Pitfall, Task

_MAX_PITFALLS = 6
_FAILED_TEST = re.compile(r"Assertion|\bFAIL|\bassert ")
_NO_ERROR = Symptom(tool="", command="", error="", signature="", shape="")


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
        if failed and not (is_code_change and is_own):
            retry = reusable.get(occurrence.confirmed_at, failed)
            remedy = tuple(_told(action, failed, retry, root) for action in occurrence.actions)
            if all(0 < len(text) <= 400 and "\n" not in text for text in remedy):
                pitfalls[error] = Pitfall(key=failed.key, error=error, remedy=remedy, failed_at=occurrence.failed_at)
    return tuple(pitfalls.values())[:_MAX_PITFALLS]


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


def without_fixes(task: Task, failures: Collection[int]) -> Task:
    """The task without the steps and precautions that overcame the failures at these positions."""
    steps = tuple(step for step in task.steps if step.failed_at not in failures)
    pitfalls = tuple(one for one in task.pitfalls if one.failed_at not in failures)
    return task.model_copy(update={"steps": steps, "pitfalls": pitfalls})


def rests_on_bypass(task: Task, bypasses: Sequence[str]) -> bool:
    remedies = (text for pitfall in task.pitfalls for text in pitfall.remedy)
    return any(_is_bypass(text, tuple(bypasses)) for text in (*(step.text for step in task.steps), *remedies))


@lru_cache(maxsize=1024)
def _is_bypass(text: str, bypasses: tuple[str, ...]) -> bool:
    return "bypass" in cautions_of([Action(kind="command", text=text, key="")], _NO_ERROR, 0, bypasses)


def errors_met(tasks: Sequence[Task], fill: Callable[[int, str], str], shown: int) -> list[str]:
    """Each error once, the most met first. But for the first `shown` tasks, two must have met it."""
    met: dict[tuple[str, str], list[int]] = {}
    for run, task in enumerate(tasks):
        for one in task.pitfalls:
            told = (text.removeprefix("# ") if text.startswith("#") else f"run `{text}`" for text in one.remedy)
            error = f'If `{one.key}` fails with "{fill(run, one.error)}"'
            met.setdefault((error, fill(run, ", then ".join(told))), []).append(run)
    remedies: dict[str, str] = {}
    for error, remedy in sorted(met, key=lambda one: -len(met[one])):
        if met[error, remedy][0] < shown or len(met[error, remedy]) >= AGREEING:
            remedies.setdefault(error, remedy)
    return [f"{error}: {remedy}." for error, remedy in remedies.items()][:_MAX_PITFALLS]


def warnings(tasks: Sequence[Task], steps: Sequence[LearnedStep], bypasses: Sequence[str]) -> Iterator[str]:
    edited = Counter(name for task in tasks for name in task.edited)
    if usual := [f"`{name}`" for name, count in edited.most_common(3) if count > max(1, len(tasks) / 2)]:
        yield f"Earlier runs also changed {', '.join(usual)}. The steps may depend on such a change."
    for step in steps:
        if is_destructive(step.action):
            yield f"`{shorten(step.action, 100)}` is destructive: check its target first."
        if _is_bypass(step.action, tuple(bypasses)):
            yield f"`{shorten(step.action, 100)}` bypasses a safeguard."
