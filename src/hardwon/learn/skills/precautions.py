"""What to know before following a skill."""

from collections import Counter
from collections.abc import Iterable, Sequence

from hardwon.learn.fixes.cautions import cautions_of, is_destructive
from hardwon.learn.skills.slots import Slots
from hardwon.learn.words import shorten
from hardwon.model.lessons import Action, Symptom
from hardwon.model.tasks import LearnedStep, Task

_MAX_PITFALLS = 6
_QUOTE_LENGTH = 100
_NO_ERROR = Symptom(tool="", command="", error="", signature="", shape="")


def is_bypass(texts: Iterable[str], bypasses: Sequence[str]) -> bool:
    actions = [Action(kind="command", text=text, key="") for text in texts]
    return "bypass" in cautions_of(actions, _NO_ERROR, 0, bypasses)


def precautions_of(
    tasks: Sequence[Task], steps: Sequence[LearnedStep], slots: Slots, bypasses: Sequence[str]
) -> tuple[str, ...]:
    """The errors that most runs met come first."""
    met = [
        (pitfall.key, slots.fill(run, pitfall.error), tuple(slots.fill(run, text) for text in pitfall.remedy))
        for run, task in enumerate(tasks)
        for pitfall in task.pitfalls
    ]
    errors = Counter(error for _, error, _ in met)
    advice: dict[str, str] = {}
    for (key, error, remedy), _ in Counter(met).most_common():
        advice.setdefault(error, f'If `{key}` fails with "{error}": {", then ".join(map(_told, remedy))}.')
    warnings = [advice[error] for error, _ in errors.most_common(_MAX_PITFALLS)]
    for step in steps:
        quoted = f"`{shorten(step.action, _QUOTE_LENGTH)}`"
        if is_destructive(step.action):
            warnings.append(f"{quoted} is destructive: check its target first.")
        if is_bypass([step.action], bypasses):
            warnings.append(f"{quoted} bypasses a safeguard.")
    return tuple(warnings)


def _told(action: str) -> str:
    return action.removeprefix("# ") if action.startswith("#") else f"run `{action}`"
