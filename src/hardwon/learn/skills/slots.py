"""Find what differs between the runs of a task, and put named slots in its place."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from hardwon.learn.skills import slot_names
from hardwon.learn.skills.goals import objects_of
from hardwon.learn.words import STOP_WORDS

_ATOM = re.compile(r"\{\w+\}|\d{4}-\d\d-\d\d|v?\d+(?:\.\d+)+|[^\W_]+|.", re.DOTALL)
_SLOT = re.compile(r"(?<!\$)\{\w+\}")
_PARTS = re.compile(r"([/:=@,])")
_DATE = re.compile(r"(?<!\d)20\d\d-?[01]\d-?[0-3]\d(?!\d)")
_BUILD = re.compile(r"(?<=[\w}]:)(?:v?\d+(?:\.\d+){2}|(?=\w*\d)[0-9a-f]{7,40})$")
_SPELLINGS = frozenset({"deploy", "deployment", "deployments", "deployment.apps"})
_HOME = re.compile(r"(?<![\w/])/(?:home|Users)/[\w.-]+(?=/)")


@dataclass(frozen=True)
class Place:
    """One argument of one step."""

    key: str
    flag: str
    before: str
    """The command up to it."""
    values: Mapping[int, str]
    """How each run wrote it."""


class Slots:
    def __init__(self, goals: Sequence[str], places: Sequence[Place]) -> None:
        self._goals = goals
        self._values: dict[str, dict[int, str]] = {}
        self._local: set[str] = set()
        """Slots whose values are plain words, which mean something else in another place."""
        self._add_stated(places)
        for place in sorted(places, key=lambda place: sum(map(len, place.values.values())) / len(place.values)):
            self._add_requested(place)
        for place in places:
            self._add_personal(place)

    def fill(self, run: int, text: str, *, with_local: bool = False) -> str:
        """One run's text, with the slots' names for its values."""
        names = {
            values[run]: name
            for name, values in self._values.items()
            if (with_local or name not in self._local) and _is_telling(values.get(run, ""))
        }
        if names:
            anyone = "|".join(map(re.escape, sorted(names, key=lambda value: (-len(value), value))))
            pattern = rf"\{{\w+\}}|(?:(?<![^\W_])|(?<=\bv)(?=\d))(?:{anyone})(?![^\W_])"
            text = re.sub(pattern, lambda found: f"{{{names[found[0]]}}}" if found[0] in names else found[0], text)
        return _HOME.sub("~", text)

    def word(self, place: Place) -> str:
        """The argument as the skill writes it."""
        filled = {run: self.fill(run, value) for run, value in place.values.items()}
        dated = {_DATE.sub("{date}", value) for value in filled.values()}
        if len(dated) == 1:
            return dated.pop()
        if len(set(place.values.values())) == 1:
            return next(iter(place.values.values()))
        dated = {_DATE.sub("{date}", self.fill(run, value, with_local=True)) for run, value in place.values.items()}
        if len(dated) == 1:
            word = dated.pop()
            self._local -= {slot.strip("{}") for slot in _SLOT.findall(word)}  # two places agree on it
            return word
        parts = {run: _PARTS.split(value) for run, value in filled.items()}
        if len({tuple(split[1::2]) for split in parts.values()}) > 1 or " " in "".join(filled.values()):
            return self._slotted(place, filled, "")
        written = ""
        for column in zip(*parts.values(), strict=True):
            is_constant = len(set(column)) == 1
            written += (
                column[0] if is_constant else self._slotted(place, dict(zip(parts, column, strict=True)), written)
            )
        return written

    def _slotted(self, place: Place, values: Mapping[int, str], written: str) -> str:
        """The values' common beginning and end, around a slot for the rest."""
        usual, count = Counter(values.values()).most_common(1)[0]
        if _SLOT.search(usual) and 2 * count > len(values):
            return usual
        if usual in _SPELLINGS and _SPELLINGS.issuperset(values.values()):
            return usual
        head, cores, tail = _trimmed(values)
        if not (name := self._known(cores)):
            kind = self._kind(place, cores, written + head, tail)
            if kind == "path" and len(set(self._goals)) == 1:
                return next(iter(values.values()))  # for one and the same request, any of them will do
            name = self._add(kind, cores)
            if any(core.isalpha() for core in cores.values()):
                self._local.add(name)
        return f"{head}{{{name}}}{tail}"

    def _add_stated(self, places: Sequence[Place]) -> None:
        """A name whose kind every request states is a slot, even after one run."""
        stated: defaultdict[str, dict[int, str]] = defaultdict(dict)
        for run, goal in enumerate(self._goals):
            used = " ".join(place.values.get(run, "") for place in places)
            for name, kind in slot_names.stated_kinds(goal).items():
                if _is_telling(name) and (kind == "version" or _holds(used, name)):
                    stated[kind].setdefault(run, name)
        for kind, names in stated.items():
            if len(names) == len(self._goals):
                self._add(kind, names)

    def _add_personal(self, place: Place) -> None:
        values = {run: value.strip("'\"") for run, value in place.values.items()}
        run, value = next(iter(values.items()))
        kind = slot_names.kind_of_personal(place.key, place.flag, place.before, value)
        if kind and self.fill(run, value) == value:
            self._add(kind, values)
        tags = {run: tag[0] for run, value in values.items() if (tag := _BUILD.search(self.fill(run, value)))}
        if tags and re.match(r"docker (?:build|push|tag)|kubectl set", place.key) and not self._known(tags):
            self._add("tag", tags)

    def _add_requested(self, place: Place) -> None:
        """A word of each run's request stands in the same place."""
        asked = {run: self._requested(run, self.fill(run, value)) for run, value in place.values.items()}
        names = {run: name for run, name in asked.items() if name}
        forms = Counter(
            re.sub(r"\d+", "0", self.fill(run, place.values[run]).replace(name, "{}")) for run, name in names.items()
        )
        if len(set(names.values())) > 1 and 2 * max(forms.values()) > len(asked) and not self._known(names):
            run, name = next(iter(names.items()))
            head, _, tail = place.values[run].partition(name)
            self._add(self._kind(place, names, head, tail), names)

    def _requested(self, run: int, value: str) -> str:
        words = (word for said in objects_of(self._goals[run]) for word in (said, said.lower()))
        return max((word for word in words if _is_telling(word) and _holds(value, word)), key=len, default="")

    def _known(self, values: Mapping[int, str]) -> str:
        """The slot that has these values, in all the runs where it has one."""
        for name, known in self._values.items():
            shared = values.keys() & known.keys()
            if len(shared) > 1 and all(values[run] == known[run] for run in shared):
                known.update(values)
                return name
        return ""

    def _add(self, kind: str, values: Mapping[int, str]) -> str:
        numbered = (f"{kind}_{number}" for number in range(2, len(self._values) + 3))
        name = next(name for name in (kind, *numbered) if name not in self._values)
        self._values[name] = dict(values)
        return name

    def _kind(self, place: Place, values: Mapping[int, str], head: str, tail: str) -> str:
        value = next(iter(values.values()))
        shapes = {slot_names.kind_by_shape(value) for value in values.values()}
        is_requested = all(_holds(self._goals[run].lower(), value.lower()) for run, value in values.items())
        by_flag = slot_names.kind_by_flag(place.key, place.flag)
        kinds = [
            _most_common(slot_names.stated_kinds(self._goals[run]).get(value, "") for run, value in values.items()),
            by_flag if not (head + tail).strip("'\"/") else "",
            shapes.pop() if len(shapes) == 1 else "",
            _most_common(map(slot_names.kind_by_intent, self._goals)) if is_requested and not value.isdigit() else "",
            slot_names.kind_by_place(place.key, place.before + head, value),
            slot_names.kind_by_topic(self._goals[0]) if is_requested else "",
        ]
        named = [kind for kind in kinds if kind] or ["path" if head.endswith("/") and not tail else "name"]
        return next((kind for kind in named if kind not in self._values), named[0])


def _trimmed(values: Mapping[int, str]) -> tuple[str, dict[int, str], str]:
    atoms = [_ATOM.findall(value) for value in values.values()]
    if any(" " in value for value in values.values()) and not all(len(one) == len(atoms[0]) for one in atoms):
        atoms = [[value[:1], value[1:-1], value[-1:]] if value[:1] in "'\"" else [value] for value in values.values()]
    room = max(min(map(len, atoms)) - 1, 0)
    head = _common_start(atoms)[:room]
    tail = _common_start([one[::-1] for one in atoms])[: room - len(head)][::-1]
    cores = ("".join(one[len(head) : len(one) - len(tail)]) for one in atoms)
    return "".join(head), dict(zip(values, cores, strict=True)), "".join(tail)


def _common_start(atoms: Sequence[Sequence[str]]) -> list[str]:
    return [column[0] for column in takewhile(lambda column: len(set(column)) == 1, zip(*atoms, strict=False))]


def _is_telling(value: str) -> bool:
    """Wherever such a value appears, it is the same thing."""
    return len(value) > 1 and value not in STOP_WORDS and not (value.isdigit() and len(value) < 4) and "{" not in value


def _holds(text: str, name: str) -> bool:
    return name in text and re.search(rf"(?<![^\W_]|\{{){re.escape(name)}(?![^\W_]|\}})", text) is not None


def _most_common(kinds: Iterable[str]) -> str:
    return next((kind for kind, _ in Counter(filter(None, kinds)).most_common(1)), "")
