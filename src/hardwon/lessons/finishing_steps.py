"""The steps that people ask for once an agent thinks that it is done. One is a lesson when they keep asking."""

import re
from collections.abc import Iterator

from hardwon.lessons.sentences import sentences_in
from hardwon.lessons.turns import Turn
from hardwon.model.lessons import Saying

HABIT = 3
"""In this many conversations."""

_LONGEST = 160
_ADD = r"\b(?:add|write|create|update|include|forgot|missing|where(?:'s| is| are))\b(?: [\w'-]+){0,3}? "
_RUN = r"\b(?:run|ran|forgot)\b(?: [\w'-]+){0,2}? "
STEPS = {
    "Write the failing test before the fix.": r"\bTDD\b|\b(?:write|create|add) .{0,30}tests? (?:first|that .*fail)",
    "Add a changelog entry before you call a change done.": _ADD + r"(?:change ?log|changeset|release notes?)\b",
    "Add tests for a change before you call it done.": _ADD + r"tests?(?: for| to cover| too| as well|\W*$)",
    "Update the docs before you call a change done.": _ADD + r"(?:docs|documentation|readme)\b(?!/)",
    "Run the tests before you call a change done.": _RUN + r"tests?(?: suite)?(?: too| first| before.*| please)?\W*$",
    "Run the linter and the formatter before you call a change done.": _RUN + r"(?:lint(?:er)?|fmt|format(?:ter)?)\b",
    "Run the type checker before you call a change done.": _RUN + r"type ?-?check(?:er)?\b",
}
_ASKED = {statement: re.compile(form, re.IGNORECASE) for statement, form in STEPS.items()}
_DECLINED = re.compile(
    r"(?i)\b(?:don'?t|do not|no need|never|without|skip|I (?:will|ran|added|wrote)|should we|do we)\b"
)


def finishing_steps(turn: Turn) -> Iterator[Saying]:
    sentences = [one for one in sentences_in(turn.words) if len(one) <= _LONGEST and not _DECLINED.search(one)]
    for statement, form in _ASKED.items() if turn.follows_edits else ():
        if quote := next(filter(form.search, sentences), None):
            yield Saying(finder="habit", quote=quote, statement=statement)
