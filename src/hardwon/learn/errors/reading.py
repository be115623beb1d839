"""Decide from its words alone whether an output reports a failure."""

import re
from typing import NamedTuple

from hardwon.learn.errors.causes import ToolOutput
from hardwon.learn.errors.wordings import Role
from hardwon.learn.rules import Rule, Table

_SHORT_OUTPUT = 12
"""In an output of this many lines, a complaint anywhere is the point of it."""
_ENDING = 3
_HARMLESS = re.compile(r"(?i)deprecat|\wWarning|experimental|running pip as|^npm warn")
_REPORTS_A_DEED = re.compile(
    r"(?i)^(?:Created|Initiali[sz]ed|Installed|Saved|Switched|Generated|Wrote) | (?:saved|written)$"
)
_DUMP = re.compile(r"\[?\{.{500}")
"""So much data on one line holds any word."""
_REDIRECTS = re.compile(r"(?i)\W*(?:try|did you mean|use .{1,80} (?:instead|to (?!see|view|list|show))|please)\b")


class _Text(NamedTuple):
    output: ToolOutput
    said: list[tuple[Role, str]]
    """The lines that are no noise."""
    of_python: bool


WORDS: Table[_Text, bool] = Table("words", False, "No line complains.")


def reads_as_failure(output: ToolOutput, *, of_python: bool = False) -> Rule[bool]:
    said: list[tuple[Role, str]] = [
        (role, line) for role, line in zip(output.roles, output.lines, strict=True) if role is not Role.NOISE
    ]
    return WORDS.judge(_Text(output, said, of_python))


@WORDS.rule(True, fires="pytest … 2 failed, 5 passed", spares="pytest … 0 failed, 7 passed")
def gives_a_verdict(text: _Text) -> object:
    """A line says that something failed, as "2 failed" does."""
    return text.output.numbers(Role.VERDICT)


@WORDS.rule(
    False,
    fires="./sync.sh … error: timed out\nSuccessfully synced",
    spares="./sync.sh … Successfully synced\nerror: timed out",
)
def ends_well(text: _Text) -> bool:
    """It reports a success after its last error."""
    last_error = max([*text.output.numbers(Role.ERROR), text.output.exception or -1])
    return max(text.output.numbers(Role.SUCCESS), default=-1) > last_error


@WORDS.rule(
    True,
    fires="make … error: disk full\nLeaving directory",
    spares="make … warning: disk nearly full\nLeaving directory",
)
def ends_soon_after_an_error(text: _Text) -> bool:
    """It has a traceback, or a labelled error after which it did not go on for long."""
    errors, plain = text.output.numbers(Role.ERROR), text.output.numbers(Role.PLAIN)
    is_late = bool(errors) and sum(number > errors[-1] for number in plain) <= 2 * _SHORT_OUTPUT
    return is_late or text.output.exception is not None


@WORDS.rule(
    False,
    fires="git init … Initialized empty repository\nYour name is not set",
    spares="git init … Your name is not set",
)
def reports_a_deed(text: _Text) -> bool:
    """It opens or ends with what it did. The rest is mostly advice."""
    return any(role is Role.PLAIN and _REPORTS_A_DEED.search(line) for role, line in (*text.said[:1], *text.said[-1:]))


@WORDS.rule(
    True,
    fires="kit up … kit up is retired\nUse kit start instead",
    spares="kit up … kit is up\nUse kit logs to see more",
)
def says_what_to_try(text: _Text) -> bool:
    """A short output that says what to try instead has refused."""
    is_short = len(text.said) <= _ENDING and not text.of_python
    return is_short and any(_REDIRECTS.match(line) for _, line in text.said[1:])


@WORDS.rule(
    True, fires="python train.py … epoch 1\ncannot open data.csv", spares="python train.py … cannot find a GPU\nepoch 1"
)
def ends_in_a_complaint(text: _Text) -> bool:
    """A complaint is the point of a short output, or of its end. Before Python's last line it is a library's remark."""
    telling = 1 if text.of_python else _SHORT_OUTPUT if len(text.said) <= _SHORT_OUTPUT else _ENDING
    return any(role is Role.COMPLAINT and not _DUMP.match(line) for role, line in text.said[-telling:])


@WORDS.decides(
    fires="./lint.sh … warning: unused variable x", spares="./lint.sh … warning: unused variable x\n3 files checked"
)
def only_warns(text: _Text) -> bool | None:
    """A check that prints nothing but warnings has failed."""
    only = 0 < len(text.said) <= _ENDING and text.said[-1][0] is Role.WARNING
    return not _HARMLESS.search(text.said[-1][1]) if only else None
