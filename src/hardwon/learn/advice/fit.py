"""Decide whether a known fix suits an error, and give its steps for that error."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from hardwon.learn.advice.choices import holds_a_choice
from hardwon.learn.advice.edits import is_of_other_code
from hardwon.learn.advice.likeness import likeness
from hardwon.learn.advice.picked_tests import with_tests_left_open
from hardwon.learn.advice.slots import Comparison
from hardwon.learn.advice.transfer import Transfer
from hardwon.learn.commands.tools import read_written_call
from hardwon.learn.fixes.packages import read_install
from hardwon.model.fixes import Caution
from hardwon.model.lessons import Action, Symptom

_OF_ANOTHER_TOOL = 0.95
_WITH_OTHER_NAMES = 0.9


@dataclass(frozen=True)
class Fit:
    tier: Literal[1, 2]
    score: float
    steps: tuple[str, ...]
    adapted: bool
    cautions: tuple[Caution, ...]
    """Those that come of giving these steps for this error."""


def fit(
    asked: Symptom, learned: Symptom, actions: Sequence[Action], closeness: float | None, *, is_general: bool = False
) -> Fit | None:
    """With `is_general`, nothing in the actions is taken for one run's own choice."""
    compared = Comparison(asked, learned, actions)
    if compared.is_same_error:
        score = 1.0 if _one_tool(asked, learned) else _OF_ANOTHER_TOOL
        transfer = Transfer(asked, learned, compared.renames(in_names=False), [], is_same_error=True)
    elif compared.differs_in_names_alone:
        score = _WITH_OTHER_NAMES
        transfer = Transfer(asked, learned, compared.renames(in_names=True), compared.old_names, is_same_error=False)
    elif score := likeness(asked, learned, closeness):
        transfer = Transfer(asked, learned, {}, [], is_same_error=True)
    else:
        return None
    steps = [step for action in actions if (step := transfer.step(action)) is not None]
    if len(steps) < len(actions):
        return None
    has_a_choice = not is_general and any(holds_a_choice(action, learned) for action in actions)
    if has_a_choice:
        steps = [with_tests_left_open(step, asked) for step in steps]
    changed = [step for action, step in zip(actions, steps, strict=True) if step != action.text]
    cautions: list[Caution] = []
    if transfer.old_names and any(map(_installs_by_name, changed)):
        cautions.append("unverified_package")
    if has_a_choice or any(is_of_other_code(one.text, learned, asked) for one in actions if one.kind == "edit"):
        cautions.append("example")
    return Fit(1 if score == 1 else 2, score, tuple(steps), bool(changed), tuple(cautions))


def _one_tool(asked: Symptom, learned: Symptom) -> bool:
    if not asked.tool or not learned.tool or asked.tool == learned.tool:
        return True
    call = read_written_call(learned.command)
    return call is not None and asked.tool in (call.program, *call.launcher)


def _installs_by_name(step: str) -> bool:
    call = read_written_call(step)
    install = read_install(call) if call else None
    return install is not None and bool(install.requirements)
