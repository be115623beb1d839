"""Write a row of steps as one command with slots."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from posixpath import basename

from hardwon.learn.commands.tools import split_call_text
from hardwon.learn.skills.alignment import Row
from hardwon.learn.skills.slot_names import identifier
from hardwon.learn.skills.slots import Place, Slots
from hardwon.model.tasks import TaskStep

_WORD = re.compile(r"""(?:[^\s'"]|'[^']*'|"(?:[^"\\]|\\.)*"|['"])+""")
_ASSIGNING = re.compile(r"(--?[\w.-]+|[A-Za-z_][\w.]*)=(?=.)")
_OPERATORS = ("|", "&&", "||", ";", "&", "--")
_SWITCH = re.compile(
    r"--(?:no-.*|wait|atomic|force|install|rm|quiet|verbose|yes|detach|delete|all)|-[qvyaiA]|-[a-z]{2,}"
)
_CHOICE = re.compile(r"[a-z_ -]{1,24}|[A-Z]{3,7}")
_PERSONAL = re.compile(r"(?i)(?:id|name|user|email|login|owner|assignee|address|city|customer|password|token)s?$")
_MAX_DEPTH = 5


@dataclass(frozen=True)
class _Argument:
    flag: str
    number: int
    """Among the arguments of that flag, or among the operands."""
    start: int
    value: str


def places_of(row: Row) -> dict[_Argument, Place]:
    """Each argument of the row's typical command, with what the other runs have there."""
    typical = row.steps[row.typical]
    if typical.form == "api":
        return {}
    runs = {run: {(one.flag, one.number): one.value for one in _arguments(step)} for run, step in row.steps.items()}
    return {
        one: Place(
            typical.key,
            one.flag,
            typical.text[: one.start],
            {run: values[one.flag, one.number] for run, values in runs.items() if (one.flag, one.number) in values},
        )
        for one in _arguments(typical)
    }


def action_of(row: Row, slots: Slots, runs: int) -> str:
    step = row.steps[row.typical]
    if step.form == "api":
        return _api_action(list(row.steps.values()), runs)
    if step.form != "shell" or "\n" in step.text:
        return _same_or_filled(row, slots)
    text = step.text
    for argument, place in reversed(places_of(row).items()):
        text = text[: argument.start] + slots.word(place) + text[argument.start + len(argument.value) :]
    return text


def _same_or_filled(row: Row, slots: Slots) -> str:
    texts = {slots.fill(run, step.text) for run, step in row.steps.items()}
    text = slots.fill(row.typical, row.steps[row.typical].text)
    return text.partition(": ")[0] if row.first.form == "edit" and len(texts) > 1 else text


def _arguments(step: TaskStep) -> Iterator[_Argument]:
    """The words of a command that can vary, which its program and subcommands cannot."""
    fixed = [step.tool, *step.key.split()]
    counts: Counter[str] = Counter()
    flag = ""
    if step.form != "shell":
        return
    for word in _WORD.finditer(step.text.partition("\n")[0]):
        start, value = word.span()[0], word[0]
        if assigning := _ASSIGNING.match(value):
            flag, start, value = assigning[1], start + assigning.end(), value[assigning.end() :]
        elif value.startswith(("-", ">", "<", "2>")) or value in _OPERATORS:
            flag = "" if _SWITCH.fullmatch(value) else value
            continue
        elif (name := basename(value).lower()) in map(str.lower, fixed) or re.fullmatch(r"sudo|cd|python[\d.]*", name):
            fixed, flag = [one for one in fixed if one.lower() != name], ""
            continue
        yield _Argument(flag, counts[flag], start, value)
        counts[flag] += 1
        flag = ""


def tests_action(step: TaskStep) -> str:
    """The test command, with one slot for whichever tests the change calls for."""
    text = step.text.partition(" |")[0].partition(" >")[0]
    selecting = [
        one
        for one in _arguments(step.model_copy(update={"text": text}))
        if one.flag in ("", "-k", "-t", "-run", "--") and not text[: one.start].endswith("cd ")
    ]
    for one in reversed(selecting):
        start = one.start - (len(one.flag) + 1 if one.flag and one.flag != "--" else 0)
        slot = " {tests}" if one is selecting[0] else ""
        text = text[:start].rstrip() + slot + text[one.start + len(one.value) :]
    return text


def _api_action(steps: Sequence[TaskStep], runs: int) -> str:
    calls = [call for step in steps if (call := split_call_text(step.text))]
    if not calls:
        return steps[0].text
    arguments = _api_value("", [arguments for _, arguments in calls], runs, 0)
    return f"{calls[0][0]} {json.dumps(arguments, ensure_ascii=False)}"


def _api_value(name: str, values: Sequence[object], runs: int, depth: int) -> object:
    """An argument is a slot, unless it is a choice that every run made alike."""
    objects = [value for value in values if isinstance(value, dict)]
    if objects and depth < _MAX_DEPTH:
        counts = Counter(key for one in objects for key in one)
        usual = [key for key in counts if 2 * counts[key] >= len(objects)]
        return {key: _api_value(key, [one[key] for one in objects if key in one], runs, depth + 1) for key in usual}
    items = [item for value in values if isinstance(value, list) for item in value]
    if items and depth < _MAX_DEPTH:
        return [_api_value(name, items, runs, depth + 1)]
    first = values[0]
    is_choice = isinstance(first, bool) or (isinstance(first, str) and _CHOICE.fullmatch(first))
    is_settled = len(values) > 2 or isinstance(first, bool)
    if is_choice and is_settled and not _PERSONAL.search(name) and all(value == first for value in values):
        return first
    return f"{{{identifier(name) or 'value'}}}"
