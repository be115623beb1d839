"""What to know before following a skill."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from hardwon.learn.fixes.cautions import cautions_of, is_destructive
from hardwon.learn.skills.pitfalls import MAX_PITFALLS
from hardwon.learn.words import shorten
from hardwon.model.lessons import Action, Symptom
from hardwon.model.tasks import LearnedStep, Task

_NO_ERROR = Symptom(tool="", command="", error="", signature="", shape="")


def is_bypass(texts: Iterable[str], bypasses: Sequence[str]) -> bool:
    actions = [Action(kind="command", text=text, key="") for text in texts]
    return "bypass" in cautions_of(actions, _NO_ERROR, 0, bypasses)


def rests_on_bypass(task: Task, bypasses: Sequence[str]) -> bool:
    remedies = (text for pitfall in task.pitfalls for text in pitfall.remedy)
    return is_bypass([*(step.text for step in task.steps), *remedies], bypasses)


def errors_met(
    tasks: Sequence[Task], fill: Callable[[int, str], str], is_vouched: Callable[[list[int]], bool]
) -> list[str]:
    """Each error once, with the remedy that most runs found. Those that most runs met come first."""
    met: dict[tuple[str, str], list[int]] = {}
    for run, task in enumerate(tasks):
        for one in task.pitfalls:
            told = (text.removeprefix("# ") if text.startswith("#") else f"run `{text}`" for text in one.remedy)
            error = f'If `{one.key}` fails with "{fill(run, one.error)}"'
            met.setdefault((error, fill(run, ", then ".join(told))), []).append(run)
    remedies: dict[str, str] = {}
    for error, remedy in sorted((one for one in met if is_vouched(met[one])), key=lambda one: -len(met[one])):
        remedies.setdefault(error, remedy)
    return [f"{error}: {remedy}." for error, remedy in remedies.items()][:MAX_PITFALLS]


def warnings(tasks: Sequence[Task], steps: Sequence[LearnedStep], bypasses: Sequence[str]) -> Iterator[str]:
    edited = Counter(name for task in tasks for name in task.edited)
    if usual := [f"`{name}`" for name, count in edited.most_common(3) if count > max(1, len(tasks) / 2)]:
        yield f"Earlier runs also changed {', '.join(usual)}. The steps may depend on such a change."
    for step in steps:
        if is_destructive(step.action):
            yield f"`{shorten(step.action, 100)}` is destructive: check its target first."
        if is_bypass([step.action], bypasses):
            yield f"`{shorten(step.action, 100)}` bypasses a safeguard."
