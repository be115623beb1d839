"""Line the runs' steps up, so that each row is one step of the skill."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hardwon.learn.commands.tools import read_calls
from hardwon.learn.fixes.packages import read_install
from hardwon.learn.skills.likeness import overlap
from hardwon.learn.words import split_words
from hardwon.model.tasks import TaskStep

_MIN_SHARE = 0.2
_MAX_ROWS = 16


@dataclass(eq=False)
class Row:
    steps: dict[int, TaskStep] = field(default_factory=dict)
    """By the number of the run that took it."""

    @property
    def first(self) -> TaskStep:
        return next(iter(self.steps.values()))

    @property
    def typical(self) -> int:
        """The run whose way of writing the step is most like the others'."""
        words = {run: _words(step) for run, step in self.steps.items()}
        return max(words, key=lambda run: round(sum(overlap(words[run], other) for other in words.values()), 6))


def align(runs: Sequence[Sequence[TaskStep]]) -> list[Row]:
    """The first run gives the order. Steps that few runs took are left out."""
    rows: list[Row] = []
    for run, steps in enumerate(runs):
        places = _places(steps, rows)
        following = len(rows)
        for number, step in reversed(list(enumerate(steps))):
            row = places.get(number)
            if row is None:
                row = Row()
                rows.insert(following, row)
            row.steps[run] = step
            following = min(following, rows.index(row))
    common = [row for row in rows if len(row.steps) >= _MIN_SHARE * len(runs)]
    kept = sorted(common, key=lambda row: (row.first.part != "main", -len(row.steps)))[:_MAX_ROWS]
    return [row for row in common if row in kept]


def _places(steps: Sequence[TaskStep], rows: Sequence[Row]) -> dict[int, Row]:
    """The most alike pairs are matched first."""
    pairs = [
        (overlap(_words(step), _words(row.first)), number, row)
        for number, step in enumerate(steps)
        for row in rows
        if _is_same_step(step, row.first)
    ]
    places: dict[int, Row] = {}
    for _, number, row in sorted(pairs, key=lambda pair: -pair[0]):
        if number not in places and row not in places.values():
            places[number] = row
    return places


def _is_same_step(one: TaskStep, other: TaskStep) -> bool:
    if one.key != other.key or any((one.part == part) != (other.part == part) for part in ("main", "check")):
        return False
    if one.part == "main" or one.form == "api":
        return True
    if one.key.endswith(("install", "add")):
        return packages_of(one).keys() == packages_of(other).keys()
    return " " in one.key or overlap(_words(one), _words(other)) >= 0.4


def packages_of(step: TaskStep) -> dict[str, str]:
    """The packages that the step installs by name."""
    is_install = step.form == "shell" and step.key.endswith(("install", "add")) and step.part != "main"
    install = next(map(read_install, read_calls(step.text, None).calls), None) if is_install else None
    return install.requirements if install else {}


def _words(step: TaskStep) -> set[str]:
    return set(split_words(step.text))
