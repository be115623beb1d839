"""Read the frames of Python's tracebacks, as the interpreter, pytest, IPython and Rich print them."""

import re
from dataclasses import dataclass, field

_PLACE = r"(?P<path><[^>\n]+>|\S.*?\.py):(?P<line>\d+)"
_CODE_BELOW = r'(?:\n[ ]+(?!File[ ]")(?P<code>\S.*))?'
_FORMS = {
    "interpreter": rf'^[ ]*File[ ]"(?P<path>[^"\n]+)",[ ]line[ ](?P<line>\d+)(?:,[ ]in[ ](?P<name>.*))? {_CODE_BELOW}',
    "pytest, short": rf"^{_PLACE}:[ ]in[ ](?P<name>\S+)$ {_CODE_BELOW}",
    "pytest, long": rf"^>[ ]{{3}}(?P<code>.*) (?:\n(?!>).*){{0,40}}? \n{_PLACE}:(?P<name>)(?:[ ]\w+)?$",
    "IPython and Rich": rf"""^(?:File[ ]|(?=[/<])) {_PLACE},?[ ]in\b[ ]?(?P<name>[^\s(]*).*
        (?: (?:\n(?![/<]|File[ ]).*){{0,12}}? \n(?:-+>|❱)[ ]*\d+[│ ]+(?P<code>.*) )?""",
}
_PATTERNS = [re.compile(form, re.MULTILINE | re.VERBOSE) for form in _FORMS.values()]


@dataclass(frozen=True)
class Frame:
    path: str
    line: int
    function: str
    code: str = field(compare=False)
    """A place stays the same when its line is edited."""


def read_frames(output: str) -> list[Frame]:
    frames = sorted((found for pattern in _PATTERNS for found in pattern.finditer(output)), key=re.Match.start)
    return [Frame(one["path"], int(one["line"]), one["name"] or "", (one["code"] or "").strip()) for one in frames]
