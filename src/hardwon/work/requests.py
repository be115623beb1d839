"""Find what a message asks for, under the words that any message of its sort begins with."""

import re

from hardwon.learn.words import shorten

_LENGTH = 600
_POINTS_ON = re.compile(r"(?i)\A(?:please )?(?:implement|execute|follow) (?:the following|this) (?:plan|steps):?\s*")
_HARNESS = re.compile(r"<([a-z]+[-_][a-z_-]{1,40})>.*?</\1>|\[Image[^\]\n]{0,200}\]", re.DOTALL)
_TAGGED = re.compile(r"<\w{1,20}_(?:query|request|description|task)>([^<]*)")
_TITLE = re.compile(r"\A#+ (?:(?:Implementation )?Plan\b[:\s]*)?(.*)")
_HEADING = re.compile(r"(?m)^(?:#+ .*|```.*|[-=*_]{3,})$")
_SECTION = re.compile(r"(?m)^#{1,4} \w")
_PATH = re.compile(r"\w/[\w.-]{0,80}\w\.[a-z]{1,6}\b")
_OF_A_SPECIFICATION = 3


def request_in(message: str) -> str:
    """Of a plan, its title and how it begins."""
    text = _HARNESS.sub("", message[: 10 * _LENGTH]).strip() or "".join(_TAGGED.findall(message)[:1]).strip()
    if (plan := _POINTS_ON.sub("", text)) != text and plan:
        text = _HEADING.sub("", _TITLE.sub(lambda title: title[1] and f"{title[1].rstrip('.')}.", plan))
    return shorten(text, _LENGTH)


def is_plan(message: str) -> bool:
    return _POINTS_ON.match(message) is not None


def is_worked_out(message: str) -> bool:
    """Whoever wrote a plan, or a text with sections that names its files, has read the code as it is today."""
    counts = len(_SECTION.findall(message)), len(_PATH.findall(message))
    return is_plan(message) or min(counts) >= _OF_A_SPECIFICATION
