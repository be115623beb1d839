"""Line the runs' steps up, so that each row is one step of the skill."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from posixpath import basename

from hardwon.learn.commands.tools import read_calls
from hardwon.learn.fixes.packages import read_install
from hardwon.learn.skills.likeness import overlap
from hardwon.learn.words import is_file, split_words
from hardwon.model.tasks import Task, TaskStep

_FEW_RUNS = 5
_SAME_PART = 0.25
_MAX_ROWS = 24


@dataclass(eq=False)
class Row:
    files: frozenset[str]
    """Those that it works on, without the request's names."""
    steps: dict[int, TaskStep] = field(default_factory=dict)
    """By the number of the run that took it."""

    @property
    def first(self) -> TaskStep:
        return next(iter(self.steps.values()))

    @cached_property
    def typical(self) -> int:
        """The run whose way of writing the step is most like the others'."""
        words = {run: _words(step) for run, step in self.steps.items()}
        return max(words, key=lambda run: round(sum(overlap(words[run], other) for other in words.values()), 6))


def align(runs: Sequence[Task]) -> list[Row]:
    """The first run gives the order. Steps that few runs took are left out."""
    rows: list[Row] = []
    for run, task in enumerate(runs):
        files = [_files(step, task.goal) for step in task.steps]
        places = _places(task.steps, files, rows)
        following = len(rows)
        for number, step in reversed(list(enumerate(task.steps))):
            row = places.get(number)
            if row is None:
                row = Row(files[number])
                rows.insert(following, row)
            row.steps[run] = step
            following = min(following, rows.index(row))
    common = [row for row in rows if len(runs) < _FEW_RUNS or len(row.steps) >= _least_share(row) * len(runs)]
    common.sort(key=lambda row: row.first.key != "git clone")
    common = [
        row for number, row in enumerate(common) if row.first.part != "lookup" or _feeds(row, common[number + 1 :])
    ]
    kept = sorted(common, key=lambda row: (row.first.part != "main", -len(row.steps)))[:_MAX_ROWS]
    return [row for row in common if row in kept]


def _least_share(row: Row) -> float:
    """Work that few runs did was most likely asked for on the side."""
    if row.first.part == "work":
        return 1 / 2 if row.first.form == "api" else 1 / 3
    return 1 / 5


def _feeds(lookup: Row, later: Sequence[Row]) -> bool:
    names = lookup.steps[lookup.typical].reason.split(", ")
    return any(
        name in row.first.text
        for row in later
        if row.first.part != "lookup" or row.first.form == "code"
        for name in names
    )


def _places(steps: Sequence[TaskStep], files: Sequence[frozenset[str]], rows: Sequence[Row]) -> dict[int, Row]:
    """The most alike pairs are matched first."""
    pairs = [
        (overlap(_words(step), _words(row.first)) + _SAME_PART * (step.part == row.first.part), number, row)
        for number, step in enumerate(steps)
        for row in rows
        if _is_same_step(step, row.first)
        and (step.part in ("main", "check") or row.first.part == "main" or files[number] == row.files)
    ]
    places: dict[int, Row] = {}
    for _, number, row in sorted(pairs, key=lambda pair: -pair[0]):
        if number not in places and row not in places.values():
            places[number] = row
    return places


def _is_same_step(one: TaskStep, other: TaskStep) -> bool:
    if one.part == other.part == "main":
        return one.key.startswith(other.key) or other.key.startswith(one.key)
    if one.key != other.key or (one.part == "check") != (other.part == "check"):
        return False
    if one.form == "api":
        return True
    if one.key.endswith(("install", "add")):
        return _packages(one).keys() == _packages(other).keys()
    return " " in one.key or overlap(_words(one), _words(other)) >= 0.4


def _packages(step: TaskStep) -> dict[str, str]:
    """The packages that the step installs by name."""
    is_install = step.form == "shell" and step.key.endswith(("install", "add")) and step.part != "main"
    install = next(map(read_install, read_calls(step.text, None).calls), None) if is_install else None
    return install.requirements if install else {}


def _files(step: TaskStep, goal: str) -> frozenset[str]:
    """`kubectl apply` of a secret and of an ingress are two steps."""
    if not step.key.endswith((" apply", " create")):
        return frozenset()
    named = (word for file in step.text.split() if is_file(file) for word in split_words(basename(file)))
    return frozenset(named) - set(split_words(goal))


def _words(step: TaskStep) -> set[str]:
    return set(split_words(step.text))
