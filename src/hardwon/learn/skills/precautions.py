"""What to know before following a skill."""

from collections import Counter
from collections.abc import Iterable, Sequence

from hardwon.learn.fixes.cautions import cautions_of, is_destructive
from hardwon.learn.skills.api_calls import without_values
from hardwon.learn.skills.slots import Slots
from hardwon.learn.words import shorten
from hardwon.model.lessons import Action, Symptom
from hardwon.model.tasks import LearnedStep, Task

_MAX_PITFALLS = 6
_MAX_FILES = 3
_QUOTE_LENGTH = 100
_NO_ERROR = Symptom(tool="", command="", error="", signature="", shape="")


def is_bypass(texts: Iterable[str], bypasses: Sequence[str]) -> bool:
    actions = [Action(kind="command", text=text, key="") for text in texts]
    return "bypass" in cautions_of(actions, _NO_ERROR, 0, bypasses)


def rests_on_bypass(task: Task, bypasses: Sequence[str]) -> bool:
    remedies = (text for pitfall in task.pitfalls for text in pitfall.remedy)
    return is_bypass([*(step.text for step in task.steps), *remedies], bypasses)


def precautions_of(
    tasks: Sequence[Task], steps: Sequence[LearnedStep], slots: Slots, bypasses: Sequence[str]
) -> tuple[str, ...]:
    warnings = _errors(tasks, slots)
    edited = Counter(name for task in tasks for name in task.edited)
    if usual := [f"`{name}`" for name, count in edited.most_common(_MAX_FILES) if 2 * count > len(tasks)]:
        warnings.append(f"Earlier runs also changed {', '.join(usual)}. The steps may depend on such a change.")
    for step in steps:
        quoted = f"`{shorten(step.action, _QUOTE_LENGTH)}`"
        if is_destructive(step.action):
            warnings.append(f"{quoted} is destructive: check its target first.")
        if is_bypass([step.action], bypasses):
            warnings.append(f"{quoted} bypasses a safeguard.")
    return tuple(warnings)


def _errors(tasks: Sequence[Task], slots: Slots) -> list[str]:
    """Those that most runs met come first, each error and each remedy once."""
    met = Counter(
        (
            pitfall.key,
            without_values(pitfall.error, task) if task.main.form == "api" else slots.fill(run, pitfall.error),
            ", then ".join(_told(slots.fill(run, text)) for text in pitfall.remedy),
        )
        for run, task in enumerate(tasks)
        for pitfall in task.pitfalls
    )
    runs_with = Counter(error for _, error, _ in met.elements())
    warnings, said = [], set()
    for key, error, remedy in sorted(met, key=lambda one: (-runs_with[one[1]], -met[one])):
        if error not in said and (remedy not in said or remedy.startswith("call")):
            warnings.append(f'If `{key}` fails with "{error}": {remedy}.')
            said |= {error, remedy}
    return warnings[:_MAX_PITFALLS]


def _told(action: str) -> str:
    action = action.replace("\n", " ⏎ ")
    return action.removeprefix("# ") if action.startswith("#") else f"run `{action}`"
