"""Read the frames of Python's tracebacks, as the interpreter, pytest, IPython and Rich print them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

_PLACE = r"(?P<path><[^>]+>|\S+\.py):(?P<line>\d+)"
_ABOVE_ITS_CODE = (
    re.compile(r'\s*File "(?P<path>[^"]+)", line (?P<line>\d+)(?:, in (?P<function>.*))?'),
    re.compile(rf"{_PLACE}: in (?P<function>\S+)$"),  # pytest's short form
)
_ABOVE_AN_EXCERPT = re.compile(rf"(?:File )?{_PLACE},? in(?: (?P<function>[^\s(]+)|$)")
_BELOW_AN_EXCERPT = re.compile(rf"{_PLACE}:(?P<function>)(?: \w+)?$")  # pytest's long form
_MARKED_LINE = re.compile(r"(?:-+> *\d+ |❱ *\d+ [│ ]*|> {3})(.*)")


@dataclass(frozen=True)
class Frame:
    path: str
    line: int
    function: str
    code: str = field(default="", compare=False)
    """A place stays the same when its line is edited."""


def read_frames(lines: Iterable[str]) -> list[Frame]:
    frames: list[Frame] = []
    marked = ""
    awaits_code = awaits_mark = False
    for line in lines:
        if head := next(_matches(_ABOVE_ITS_CODE, line), None):
            frames.append(_frame(head))
            awaits_code, awaits_mark = True, False
            continue
        if head := _ABOVE_AN_EXCERPT.match(line):
            frames.append(_frame(head))
            awaits_mark = True
        elif awaits_code and line.startswith(" "):
            frames[-1] = replace(frames[-1], code=line.strip())
        elif (mark := _MARKED_LINE.match(line)) and awaits_mark:
            frames[-1], awaits_mark = replace(frames[-1], code=mark[1].strip()), False
        elif mark:
            marked = mark[1].strip()
        elif marked and (foot := _BELOW_AN_EXCERPT.match(line)):
            frames.append(replace(_frame(foot), code=marked))
            marked = ""
        awaits_code = False
    return frames


def _matches(patterns: Iterable[re.Pattern[str]], line: str) -> Iterator[re.Match[str]]:
    return (found for pattern in patterns if (found := pattern.match(line)))


def _frame(found: re.Match[str]) -> Frame:
    return Frame(found["path"], int(found["line"]), found["function"] or "")
