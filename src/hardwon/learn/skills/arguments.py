"""Find the words of a command that can vary from run to run."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from posixpath import basename

_WORD = re.compile(r"""(?:[^\s'"]|'[^']*'|"(?:[^"\\]|\\.)*"|['"])+""")
_ASSIGNING = re.compile(r"(--?[\w.-]+|[A-Z_][A-Z\d_]*)=(?=.)")
_OPERATORS = ("|", "&&", "||", ";", "&")
_SWITCH = re.compile(
    r"--(?:no-.*|wait|atomic|force|install|rm|quiet|verbose|yes|detach|delete|all|set-upstream|rebase)"
    r"|-[qvxyaiA]|-(?!am|run)[a-zA-Z]{2,}"
)
_SWITCHES_OF = {"git push": ("-u", "-f"), "docker compose up": ("-d",), "docker run": ("-d",)}
_LAUNCHER = re.compile(r"sudo|cd|npx|uv|poetry|bundle|run|exec|timeout|bash|sh|python[\d.]*")
_BEFORE_PROGRAM = "^"
_READ_AT_MOST = 2000


@dataclass(frozen=True)
class Argument:
    flag: str
    number: int
    """Among the arguments of that flag, or among the operands."""
    start: int
    value: str

    @property
    def end(self) -> int:
        return self.start + len(self.value)


def arguments_of(command: str, key: str) -> Iterator[Argument]:
    """Programs and their subcommands are none. Operands are counted from the key's program on."""
    fixed = {basename(word).lower() for word in key.split()}
    program = basename(key.partition(" ")[0]).lower()
    counts: Counter[str] = Counter()
    flag, is_program = "", True
    for word in _WORD.finditer(command[:_READ_AT_MOST].partition("\n")[0]):
        start, value = word.start(), word[0]
        if assigning := _ASSIGNING.match(value):
            flag, start, value = assigning[1], start + assigning.end(), value[assigning.end() :]
        elif value.startswith(("-", ">", "<", "2>")) or value in _OPERATORS:
            is_program = value in _OPERATORS
            flag = "" if is_program or _SWITCH.fullmatch(value) or value in _SWITCHES_OF.get(key, ()) else value
            continue
        name = basename(value).lower()
        if not assigning and (is_program or name in fixed or (fixed and _LAUNCHER.fullmatch(name))):
            fixed.discard(name)
            is_program = False
        else:
            place = flag or (_BEFORE_PROGRAM if program in fixed else "")
            yield Argument(place, counts[place], start, value)
            counts[place] += 1
        flag = ""


def with_tests_slot(command: str, key: str) -> str:
    """A test command, with one slot for whichever tests a change calls for."""
    command = re.split(r" (?:\||2?>)", command, maxsplit=1)[0]
    after_runner = command.find(key.split()[-1])
    selecting = [
        one
        for one in arguments_of(command, key)
        if one.flag in ("", "-k", "-t", "-run", "--") and one.start > after_runner and one.value != "./..."
    ]
    for one in reversed(selecting):
        before = command[: one.start].rstrip(" =").removesuffix(one.flag if one.flag != "--" else "").rstrip()
        command = before + (" {tests}" if one is selecting[0] else "") + command[one.end :]
    return command
