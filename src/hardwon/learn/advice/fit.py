"""Decide whether a known fix suits an error, and give its steps for that error."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from hardwon.learn.advice.choices import holds_a_choice
from hardwon.learn.advice.edits import is_of_other_code
from hardwon.learn.advice.likeness import MATCH
from hardwon.learn.advice.picked_tests import with_tests_left_open
from hardwon.learn.advice.slots import Comparison
from hardwon.learn.advice.steps import STEP
from hardwon.learn.advice.transfer import Transfer
from hardwon.learn.commands.tools import read_written_call
from hardwon.learn.commands.windows import spelled_for
from hardwon.learn.fixes.packages import read_install
from hardwon.model.fixes import Caution
from hardwon.model.lessons import Action, Symptom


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
    compared = Comparison(asked, learned, actions, closeness)
    score, swaps = MATCH.judge(compared).verdict
    if not score:
        return None
    renames = {} if swaps == "nothing" else compared.renames(in_names=swaps == "names")
    old_names = compared.old_names if swaps == "names" else []
    transfers = [Transfer(action, asked, learned, renames, old_names) for action in actions]
    if not all(STEP.judge(one).verdict for one in transfers):
        return None
    steps = [one.step for one in transfers]
    has_a_choice = not is_general and any(holds_a_choice(action, learned) for action in actions)
    if has_a_choice:
        steps = [with_tests_left_open(step, asked) for step in steps]
    changed = [step for action, step in zip(actions, steps, strict=True) if step != action.text]
    steps = [spelled_for(asked.command, step) for step in steps]
    cautions: list[Caution] = []
    if old_names and any(map(_installs_by_name, changed)):
        cautions.append("unverified_package")
    if has_a_choice or any(is_of_other_code(one.text, learned, asked) for one in actions if one.kind == "edit"):
        cautions.append("example")
    return Fit(1 if score == 1 else 2, score, tuple(steps), bool(changed), tuple(cautions))


def _installs_by_name(step: str) -> bool:
    call = read_written_call(step)
    install = read_install(call) if call else None
    return install is not None and bool(install.requirements)
