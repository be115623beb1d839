"""Line the runs' steps up, so that each row is one step of the skill."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from hardwon.learn.skills.arguments import form_of
from hardwon.model.tasks import Task, TaskStep
from hardwon.words import overlap, split_words


@dataclass(eq=False)
class Row:
    steps: dict[int, TaskStep] = field(default_factory=dict)
    """By the number of the run that took it."""

    def put_typical_first(self) -> None:
        """That is the most usual form, or else the one with the fewest words of its own."""
        forms = {run: form_of(step) for run, step in self.steps.items()}
        counts = Counter(forms.values())
        self.steps = dict(sorted(self.steps.items(), key=lambda one: (-counts[forms[one[0]]], one[1].text.count(" "))))

    @property
    def first(self) -> TaskStep:
        return next(iter(self.steps.values()))


def align(runs: Sequence[Task]) -> list[Row]:
    """The first run gives the order, and the most alike steps are matched first."""
    rows: list[Row] = []
    for run, task in enumerate(runs):
        pairs = [(_fit(step, row, task, runs), at, row) for at, step in enumerate(task.steps) for row in rows]
        places: dict[int, Row] = {}
        for fit, at, row in sorted(pairs, key=lambda pair: -pair[0]):
            if fit and at not in places and row not in places.values():
                places[at] = row
        following = len(rows)
        for at, step in reversed(list(enumerate(task.steps))):
            if at not in places:
                rows.insert(following, places.setdefault(at, Row()))
            places[at].steps[run] = step
            following = min(following, rows.index(places[at]))
    for row in rows:
        row.put_typical_first()
    return rows


def _fit(step: TaskStep, row: Row, task: Task, runs: Sequence[Task]) -> float:
    """Applying a secret and applying an ingress are two steps. The requests' own names make no difference."""
    other = row.first
    if step.key != other.key or (step.part == "main") != (other.part == "main"):
        return 0
    known = set(split_words(f"{step.key} {task.goal} {runs[next(iter(row.steps))].goal}"))
    one, two = (set(split_words(each.text)) - known for each in (step, other))
    alike = overlap(one, two) if one or two else 1
    is_same = step.part in ("main", "check") or step.form == "api" or alike > 0.5
    return (1 + alike) * ((is_same or one <= two or two <= one) and (step.part == "check") == (other.part == "check"))
