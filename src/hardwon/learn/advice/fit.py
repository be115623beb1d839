"""Decide whether a known fix suits an error, and give its steps for that error."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from hardwon.learn.advice.choices import holds_a_choice, with_tests_left_open
from hardwon.learn.advice.likeness import MATCH
from hardwon.learn.advice.slots import Comparison
from hardwon.learn.advice.steps import STEP
from hardwon.learn.advice.transfer import Transfer
from hardwon.learn.commands.windows import spelled_for
from hardwon.learn.fixes.cautions import fetches_packages
from hardwon.learn.rules import Rule
from hardwon.model.fixes import Caution
from hardwon.model.occurrences import Action, Symptom


@dataclass(frozen=True)
class Fit:
    tier: Literal[1, 2]
    score: float
    steps: tuple[str, ...]
    adapted: bool
    cautions: tuple[Caution, ...]
    """Those that come of giving these steps for this error."""


class Ruled(NamedTuple):
    fit: Fit | None
    rule: Rule[Any]
    """The one that matched the two errors, or that withheld the fix."""


def fit(
    asked: Symptom, learned: Symptom, actions: Sequence[Action], closeness: float | None, *, is_general: bool = False
) -> Ruled:
    """With `is_general`, nothing in the actions is taken for one run's own choice."""
    compared = Comparison(asked, learned, actions, closeness)
    score, swaps = (match := MATCH.judge(compared)).verdict
    if not score:
        return Ruled(None, match)
    renames = {} if swaps == "nothing" else compared.renames(in_names=swaps == "names")
    old_names = compared.old_names if swaps == "names" else []
    transfers = [Transfer(action, asked, learned, renames, old_names) for action in actions]
    if refusal := next((rule for rule in map(STEP.judge, transfers) if not rule.verdict), None):
        return Ruled(None, refusal)
    has_a_choice = not is_general and any(holds_a_choice(action, learned) for action in actions)
    steps = [with_tests_left_open(one.step, asked) if has_a_choice else one.step for one in transfers]
    changed = [(action.text, step) for action, step in zip(actions, steps, strict=True) if step != action.text]
    steps = [step if one.call else spelled_for(asked.command, step) for one, step in zip(actions, steps, strict=True)]
    cautions: list[Caution] = []
    if old_names and any({*fetches_packages(new)} - {*fetches_packages(old)} for old, new in changed):
        cautions.append("unverified_package")
    if has_a_choice or any(one.is_of_other_code for one in transfers):
        cautions.append("example")
    return Ruled(Fit(1 if score == 1 else 2, score, tuple(steps), bool(changed), tuple(cautions)), match)
