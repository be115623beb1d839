"""What a step may harm, judged from every command that it runs, however deep that stands."""

import re
import shlex
from collections.abc import Iterator
from functools import lru_cache

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.commands.scripts import is_cell, read_cell, read_stages
from hardwon.learn.commands.tools import read_written_call, split_call_text
from hardwon.programs import Command, Trait, carried, known, script_of

_MAX_LENGTH = 8000
_MAX_DEPTH = 4
_STRING = re.compile(r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|`([^`]*)`""")
_SQL_ASIDE = re.compile(r"'[^']*'|--[ ][^\n]*|/\*.{0,500}?\*/")
_CODE = re.compile(r"^(?:import \w|from [\w.]+ import |\w+\.[\w.]+\()", re.MULTILINE)
_HANDS_OVER = re.compile(
    r"\b(?:system|popen|run|call|check_\w{1,6}|exec\w{0,10}|spawn\w{0,4}|query|text)\(\s{0,9}\[?f?(?=['\"`])", re.I
)
_EMPTIES = re.compile(r"""^(?::|true|cat /dev/null|echo(?: -n)?(?: ''| "")?|printf '')? ?> ?(?!/dev/)[\w.~/$]""")


@lru_cache(maxsize=4096)
def calls_in(step: str) -> tuple[Call, ...]:
    """Each stage of each pipeline, and what `sh -c`, `ssh`, `find -exec` or a piece of code runs in turn."""
    step = step[:_MAX_LENGTH].replace("\r\n", "\n").strip().removeprefix("$ ")
    if split_call_text(step) and (api := read_written_call(step)):
        return (api,)
    is_code = is_cell(step) or (_CODE.search(step) and "<<" not in step and " -c " not in step)
    cell = [one for call in read_cell(step).calls for one in (call, *_inside(call, 0))] if is_code else []
    return (*cell, *_calls(step, 0))


def does_anywhere(step: str, trait: Trait) -> bool:
    empties = trait == "destroys" and _EMPTIES.match(step) is not None
    return empties or any(_does(call, trait) for call in calls_in(step))


def moves_to(step: str) -> set[str]:
    """Where it moves files to."""
    return {call.operands[-1] for call in calls_in(step) if call.program == "mv" and call.operands}


def changes_modes(step: str) -> bool:
    return any(call.program == "chmod" for call in calls_in(step))


def _does(call: Call, trait: Trait) -> bool:
    if call.does(trait) or (trait == "destroys" and _EMPTIES.match(call.text)):
        return True
    statements = _statements(call) if call.does("takes_statements") else []
    if statements and Command(call.program, tuple(call.body.split()[:4])).does(trait):
        return True  # a client reads its verbs from its input too
    code = [call.body] if _holds_code(call) else []
    statements += [text for piece in code for text in _handed_over(piece)]
    facts = known()
    return any(one.search(_SQL_ASIDE.sub("''", text)) for text in statements for one in facts.sql(trait)) or any(
        one.search(_STRING.sub("''", text)) for text in (*code, *statements) for one in facts.code(trait)
    )


def _statements(call: Call) -> list[str]:
    given = (arg.partition("=")[2] if arg.startswith("--") else arg for arg in call.args)
    return [*given, *call.command.values("value"), call.body]


def _calls(script: str, depth: int) -> Iterator[Call]:
    for call in read_stages(script) if depth < _MAX_DEPTH else ():
        yield call
        yield from _inside(call, depth + 1)


def _inside(call: Call, depth: int) -> Iterator[Call]:
    command = call.command
    scripts = [script_of(command), *(_joined(words) for words in carried(command))]
    if call.effect is not Effect.QUERY and (command.does("is_shell") or command.matching("carriers")):
        scripts.append(call.body)
    if _holds_code(call):
        scripts += _handed_over(call.body)
    for script in filter(None, scripts):
        yield from _calls(script, depth)


def _joined(words: tuple[str, ...]) -> str:
    """A remote shell reads one quoted word as a whole script."""
    return " ".join(words) if " " in "".join(words[:1]) else shlex.join(words)


def _holds_code(call: Call) -> bool:
    return call.form == "code" or (bool(call.body) and call.does("interprets"))


def _handed_over(code: str) -> Iterator[str]:
    """The strings that code gives to a shell or a database. A list of them is one command."""
    for opening in list(_HANDS_OVER.finditer(code))[:20]:
        words, at = [], opening.end()
        while string := _STRING.match(code, at):
            words.append(string[string.lastindex or 0])
            at = len(code) - len(code[string.end() :].lstrip(", ["))
        yield " ".join(words)
