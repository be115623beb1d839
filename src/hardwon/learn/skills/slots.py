"""Find what differs between the runs of a task, and put named slots in its place."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from hardwon.learn.skills import slot_names
from hardwon.learn.skills.alignment import Row
from hardwon.learn.skills.api_calls import api_template
from hardwon.learn.skills.arguments import Argument, arguments_of, rewritten
from hardwon.learn.skills.goals import intent_of
from hardwon.learn.words import mentions
from hardwon.model.tasks import TaskStep

_ATOM = re.compile(r"\{\w+\}|v?\d+(?:\.\d+)+|[^\W_]+|.", re.DOTALL)
_PARTS = re.compile(r"([/:=@,])")
_QUOTING = re.compile(r"""['"`\\(){}]""")


@dataclass(frozen=True)
class _Place:
    """One argument of one step, and how each run wrote it."""

    step: TaskStep
    argument: Argument
    values: Mapping[int, str]


class Slots:
    def __init__(self, goals: Sequence[str], rows: Sequence[Row]) -> None:
        self._goals = goals
        self._values: dict[str, dict[int, str]] = {}
        self._local: set[str] = set()
        """Slots whose values are plain words, which mean something else in another place."""
        places = [(row, place) for row in rows for place in _places_of(row)]
        self._add_stated([place for _, place in places])
        self._words: defaultdict[Row, dict[Argument, str]] = defaultdict(dict)
        for row, place in sorted(places, key=lambda one: len(one[1].argument.value)):  # a name, then what holds it
            self._words[row][place.argument] = self._word(place)

    def action(self, row: Row) -> str:
        if row.first.form == "api":
            return api_template([step.text for step in row.steps.values()])
        words = self._words.get(row)
        return rewritten(row.first.text, words) if words else self.fill(next(iter(row.steps)), row.first.text)

    def fill(self, run: int, text: str) -> str:
        """One run's text, with the slots' names for its values."""
        names = {values.get(run, ""): name for name, values in self._values.items() if name not in self._local}
        anyone = "|".join(map(re.escape, sorted(filter(_is_telling, names), key=lambda one: (-len(one), one))))
        pattern = rf"\{{\w+\}}|(?:(?<![^\W_])|(?<=\bv)(?=\d))({anyone})(?![^\W_])"
        return re.sub(pattern, lambda found: f"{{{names[found[1]]}}}" if found[1] else found[0], text)

    def _add_stated(self, places: Sequence[_Place]) -> None:
        """A name whose kind every request states is a slot, even after one run."""
        stated: defaultdict[str, dict[int, str]] = defaultdict(dict)
        for run, goal in enumerate(self._goals):
            used = " ".join(place.values.get(run, "") for place in places)
            for name, kind in slot_names.stated_kinds(goal).items():
                if _is_telling(name) and (kind == "version" or mentions(used, name)):
                    stated[kind].setdefault(run, name)
        self._values |= {kind: names for kind, names in stated.items() if len(names) == len(self._goals)}

    def _word(self, place: _Place) -> str:
        filled = {run: self.fill(run, value) for run, value in place.values.items()}
        if len(set(filled.values())) > 1 and len(set(place.values.values())) == 1:
            return place.argument.value
        parts = {run: _PARTS.split(value) for run, value in filled.items()}
        if len({tuple(split[1::2]) for split in parts.values()}) > 1 or re.search("['\"`(]", "".join(filled.values())):
            return self._slotted(place, filled, "")
        written = ""
        for column in zip(*parts.values(), strict=True):
            written += self._slotted(place, dict(zip(parts, column, strict=True)), written)
        return written

    def _slotted(self, place: _Place, values: Mapping[int, str], written: str) -> str:
        """The values' common beginning and end, around a slot for the rest."""
        usual, count = Counter(values.values()).most_common(1)[0]
        if count == len(values) or ("{" in usual and 2 * count > len(values)):
            return usual
        head, cores, tail = _trimmed(values)
        for name, known in self._values.items():
            if len(shared := cores.keys() & known.keys()) > 1 and all(cores[run] == known[run] for run in shared):
                return f"{head}{{{name}}}{tail}"
        is_asked = 2 * sum(mentions(self._goals[run].lower(), core.lower()) for run, core in cores.items()) > len(cores)
        name = self._name(place, cores, written + head, is_asked=is_asked)
        self._values[name] = cores
        if not is_asked and any(map(str.isalpha, cores.values())):
            self._local.add(name)
        return f"{head}{{{name}}}{tail}"

    def _name(self, place: _Place, cores: Mapping[int, str], head: str, *, is_asked: bool) -> str:
        text, argument, core = place.step.text, place.argument, next(iter(cores.values()))
        is_service = is_asked and intent_of(self._goals[0]) in ("deploy", "restart", "rollback")
        kinds = [
            *(slot_names.stated_kinds(self._goals[run]).get(value) for run, value in cores.items()),
            is_service and not argument.flag and "service",
            core == argument.value.strip("'\"") and slot_names.kind_by_flag(text, argument.flag, core),
            slot_names.kind_by_shape(core),
            slot_names.kind_by_place(text[: argument.start] + head, core),
        ]
        named = [kind for kind in kinds if kind] or ["name"]
        numbered = (f"{named[0]}_{number}" for number in range(2, len(self._values) + 3))
        return next(name for name in (*named, *numbered) if name not in self._values)


def _places_of(row: Row) -> list[_Place]:
    if row.first.form not in ("shell", "edit") or "\n" in row.first.text:
        return []
    runs = {run: {(a.flag, a.number): a for a in arguments_of(step.text, step.key)} for run, step in row.steps.items()}
    return [
        _Place(row.first, argument, {run: found[place].value for run, found in runs.items() if place in found})
        for place, argument in next(iter(runs.values())).items()
    ]


def _trimmed(values: Mapping[int, str]) -> tuple[str, dict[int, str], str]:
    """Nothing is trimmed where that would part a quote or a bracket from its fellow."""
    atoms = [_ATOM.findall(value) for value in values.values()]
    room = max(min(map(len, atoms)) - 1, 0)
    head = _common_start(atoms)[:room]
    tail = _common_start([one[::-1] for one in atoms])[: room - len(head)][::-1]
    cores = dict(zip(values, ("".join(one[len(head) : len(one) - len(tail)]) for one in atoms), strict=True))
    if any(_QUOTING.search(re.sub(r"\{\w+\}", "", core)) for core in cores.values()):
        return "", dict(values), ""
    return "".join(head), cores, "".join(tail)


def _common_start(atoms: Sequence[Sequence[str]]) -> list[str]:
    return [column[0] for column in takewhile(lambda column: len(set(column)) == 1, zip(*atoms, strict=False))]


def _is_telling(value: str) -> bool:
    """Wherever such a value appears, it is the same thing."""
    return len(value) > (3 if value.isdigit() else 1) and not _QUOTING.search(value)
