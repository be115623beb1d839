"""Say the project's commands in a brief."""

import re
from collections.abc import Iterator, Sequence

from hardwon.model.commands import ProjectCommand, Purpose

_MOST_OF_A_PURPOSE = 4
_ASKING_LENGTH = 400
"""A request says what it wants first. What follows is mostly pasted."""
_DO = r"\b(?:(?:re-?)?run|execute|fix|check|make|get|ensure|verify|add|write|update)\b[^.?!\n]{0,40}"
_FIRST = r"(?:^|[.?!,\n] ?|\b(?:please|and|then|you|to|I|we) )"
_ASKS: dict[Purpose, str] = {
    "setup": r"\b(?:set ?up|bootstrap|install)\b[^.?!\n]{0,25}"
    r"\b(?:project|repo\w*|checkout|environment|dep(?:s|endencies))\b",
    "test": rf"{_DO}(?<!\bto )\btests?\b|\btests? (?:\w+ )?(?:fail|pass|break|broke)"
    rf"|\b(?:failing|flaky|broken) (?:\w+ )?tests?\b|{_FIRST}test (?:everything|the (?:project|code|changes?))\b",
    "lint": rf"(?<![\w-])(?:lint(?:s|ing)?|type-?check\w*)\b|{_DO}\bthe linters?\b|\blinters? (?:fail|complain|error)",
    "format": rf"\b(?:fmt|formatter)\b|{_FIRST}(?:re)?format (?:\w+ ){{0,2}}(?:code|files|everything|project|repo)\b",
    "build": rf"{_DO}\bthe build\b|\bbuild (?:\w+ )?(?:fail|break|broke|error)"
    rf"|{_FIRST}(?:(?:re)?build|compile)(?: (?:it|everything|the (?:project|app|binary|code|package|site))\b|\W*$)",
}
_LABELS: dict[Purpose, str] = {"setup": "Set up", "test": "Test", "lint": "Lint", "format": "Format", "build": "Build"}


def marked_for(request: str | None, commands: Sequence[ProjectCommand]) -> list[ProjectCommand]:
    """Those that conversations agree on are told to a task that asks for their purpose, and gives no command itself."""
    if request and any(" ".join(one.command.split()[:2]) in request for one in commands if " " in one.command):
        return list(commands)
    told = []
    for purpose, asks in _ASKS.items():
        agreed = [one for one in commands if one.purpose == purpose and one.is_agreed]
        if agreed and (request is None or re.search(asks, request[:_ASKING_LENGTH], re.IGNORECASE)):
            told += agreed[:_MOST_OF_A_PURPOSE]
    return [one.model_copy(update={"is_told": True}) if one in told else one for one in commands]


def command_lines(commands: Sequence[ProjectCommand]) -> Iterator[str]:
    if told := [one for one in commands if one.is_told]:
        yield "Commands that have passed here:"
    for purpose, label in _LABELS.items():
        if said := [_said(one) for one in told if one.purpose == purpose]:
            yield f"- {label}: {'; '.join(said)}"


def _said(command: ProjectCommand) -> str:
    return f"`{command.command}`" + f" in `{command.folder}`" * (command.folder != ".")
