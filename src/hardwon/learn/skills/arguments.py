"""Find the words of a command that can vary from run to run."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from posixpath import basename

from hardwon.learn.words import SHELL_WORD
from hardwon.model.tasks import TaskStep
from hardwon.programs import known

_ASSIGNING = re.compile(r"(--?[\w.-]+|[A-Z_][A-Z\d_]*)=(?=.)")
_OPERATORS = ("|", "&&", "||", ";", "&")
_SWITCH = re.compile(r"--(?:no-.*|wait|atomic|force|install|rm|quiet|yes|detach|all|cached)|-[qvxyaiA]|-(?!run)\w\w+")


@dataclass(frozen=True)
class Argument:
    flag: str
    number: int
    """Among the arguments of that flag, or among the operands."""
    start: int
    value: str


def arguments_of(command: str, key: str) -> Iterator[Argument]:
    """Programs and their verbs are none. Operands are counted from the key's program on."""
    fixed = [basename(word).lower() for word in key.split()]
    program = fixed[:1]
    counts: Counter[str] = Counter()
    flag, is_program = "", True
    for word in SHELL_WORD.finditer(command):
        start, value = word.start(), word[0]
        if assigning := _ASSIGNING.match(value):
            flag, start, value = assigning[1], start + assigning.end(), value[assigning.end() :]
        elif value.startswith(("-", ">", "<", "2>")) or value in _OPERATORS:
            is_program = value in _OPERATORS
            flag = "" if is_program or _SWITCH.fullmatch(value) else value
            continue
        name, is_early = basename(value).lower(), fixed[:1] == program
        if not assigning and (is_program or name in fixed or (is_early and known().always(name, "interprets"))):
            fixed, is_program = [one for one in fixed if one != name], False
        else:
            place = flag or "^" * is_early
            yield Argument(place, counts[place], start, value)
            counts[place] += 1
        flag = ""


def form_of(step: TaskStep) -> object:
    """Equal for steps that differ in their values alone."""
    if step.form == "code" or "\n" in step.text:
        return step.text
    return step.key if step.form == "api" else _flags_and_values(step.text, step.key)


@lru_cache(maxsize=1024)
def _flags_and_values(command: str, key: str) -> tuple[frozenset[str], int]:
    flags = frozenset(re.findall(r"(?<!\S)(?:--?[a-zA-Z][\w-]*|[A-Z_]+=)", command))
    return flags, len(list(arguments_of(command, key)))


def rewritten(command: str, words: Mapping[Argument, str]) -> str:
    """An argument that becomes nothing takes its flag along."""
    for one in sorted(words, key=lambda one: -one.start):
        before = command[: one.start]
        before = before if words[one] else before.rstrip(" =").removesuffix(one.flag.strip("^")).rstrip()
        command = before + words[one] + command[one.start + len(one.value) :]
    return command
