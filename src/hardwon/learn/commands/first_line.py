"""Find the command at the top of a tool result that does not give one apart."""

import re

from hardwon.learn.commands.editors import read_edit
from hardwon.learn.commands.heredocs import OPENING
from hardwon.learn.commands.tools import json_arguments
from hardwon.learn.words import STOP_WORDS

_START = re.compile(
    r"""(?:\$[ ]|[!%(]|\{[ ])?                    # a prompt, a notebook's mark, a subshell
    (?: [A-Za-z_]\w*=                             # a variable
      | (?: [a-z_./~$][\w./~+@${}-]* | \d[a-z]+ | R(?:script)? | [A-Z][a-z]+-[A-Z]\w+ ) (?:[ ;]|$) )""",
    re.VERBOSE,
)
_REPORT = re.compile(
    r"(?:npm (?:error|ERR!|warn)|(?:error|fatal|warning|ok|done|total|usage)\b|[a-z]+ed \d|\S+ \w+ed$)"
)
_QUOTED = re.compile(r"""'[^']*'|"(?:[^"\\]|\\.)*"|\\.""", re.DOTALL)
_MAX_LINES = 400


def split_command(text: str) -> tuple[str, str]:
    """The command, empty if the text does not begin with one, and the output."""
    lines = text.lstrip("\ufeff\r\n").replace("\r\n", "\n").split("\n", _MAX_LINES)
    if len(lines) > 1 and lines[1].strip() and read_edit("", lines[0], json_arguments(lines[0])):
        return lines[0], "\n".join(lines[1:])
    if not _reads_as_command(lines[0][:2000].strip()):
        return "", text
    length = _command_length(lines[:_MAX_LINES])
    return "\n".join(lines[:length]), "\n".join(lines[length:])


def _reads_as_command(line: str) -> bool:
    if not _START.match(line) or _REPORT.match(line):
        return False
    words = _QUOTED.sub("", line).split()
    has_syntax = any(word.startswith("-") or word in ("&&", "|", ">", ">>", "do") for word in words)
    return has_syntax or sum(word in STOP_WORDS for word in words[1:] if len(word) > 1) < 2


def _command_length(lines: list[str]) -> int:
    """A here-document, an open quote or a trailing backslash carries the command over more lines."""
    if opening := OPENING.search(lines[0]):
        return next((number + 1 for number, line in enumerate(lines) if line.strip() == opening[2]), 1)
    for length in range(1, min(len(lines), 30) + 1):
        unquoted = _QUOTED.sub("", "\n".join(line[:1000] for line in lines[:length]))
        if not re.search(r"""['"]|(?:\\|&&|\|)$""", unquoted):
            return length
    return 1
