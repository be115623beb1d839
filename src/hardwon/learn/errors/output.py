"""Turn an output of any size into a bounded list of plain lines."""

import re

from hardwon.learn.errors.wrapping import with_whole_sentences, without_boxes, without_powershell_labels
from hardwon.learn.recalled import without_recalled

_HEAD = 6_000
_TAIL = 18_000
_MAX_LINE_LENGTH = 600
_MAX_EXCERPTS = 20
_EXCERPT_LENGTH = 600
_ALARMS = ("--- FAIL", "Error", "error:", "ERROR", "fatal", "FATAL", "Exception", "panic")

_ESCAPE = re.compile(
    r".\x08|\x1b(?:\[[0-9;?]{0,40}[ -/]?[@-~]|\][^\x07\x1b\n]{0,500}\x07?|[()][A-Z0-9])|[\x00-\x08\x0e-\x1f\x7f]"
)
_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
# A task runner puts `[lint]`, `web:test:` or `web test:` before each line of that task.
_TASK_NAME = re.compile(r"(?:\[[\w:./@-]{1,60}\]|[\w@./-]{1,80}[: ][a-z][\w:-]{0,40}:)(?: |$)")
_RUNS_A_TASK = re.compile(
    r"\s?(?:[$>] \S|cache (?:miss|hit|bypass)|ERROR:? (?:task|command) |ELIFECYCLE|Finished in |Failed$"
    r"|(?:\S.{0,200} e|E)xited with code )"
)
_FRAME = "│┃║╷╵"


def plain_lines(output: str) -> list[str]:
    """The lines without colours, boxes, overwritten progress and advice that this product gave."""
    text = _ESCAPE.sub("", _bounded(without_recalled(output))).translate(_QUOTES)
    lines = [_plain(line) for line in without_boxes(text.replace("\r\n", "\n").split("\n"))]
    lines = list(with_whole_sentences(_without_task_names(lines)))
    return [_cut(line) for line in without_powershell_labels(lines)]


def _without_task_names(lines: list[str]) -> list[str]:
    named = [(found[0], line[found.end() :]) if (found := _TASK_NAME.match(line)) else ("", line) for line in lines]
    tasks = {name.strip() for name, rest in named if name and _RUNS_A_TASK.match(rest)}
    return [rest if name.strip() in tasks else name + rest for name, rest in named]


def _bounded(text: str) -> str:
    """The head, the tail, and the last places between them that look like errors."""
    if len(text) <= _HEAD + _TAIL:
        return text
    tail_start = end = len(text) - _TAIL
    excerpts: list[str] = []
    alarms = {alarm: text.rfind(alarm, _HEAD, end) for alarm in _ALARMS}
    while len(excerpts) < _MAX_EXCERPTS and (at := max(alarms.values())) >= 0:
        start = max(text.rfind("\n", max(at - _EXCERPT_LENGTH, 0), at), at - _EXCERPT_LENGTH)
        excerpts.append(text[start : min(at + _EXCERPT_LENGTH, end)].rpartition("\n")[0])
        end = start
        alarms = {alarm: text.rfind(alarm, _HEAD, end) if found >= end else found for alarm, found in alarms.items()}
    return "\n".join([text[:_HEAD].rpartition("\n")[0], *reversed(excerpts), text[tail_start:]])


def _plain(line: str) -> str:
    line = line.rstrip().rpartition("\r")[2].expandtabs(4)
    if line[:1] in _FRAME:
        line = line.strip(_FRAME).rstrip().removeprefix(" ")
    return line


def _cut(line: str) -> str:
    if len(line) > _MAX_LINE_LENGTH:
        return f"{line[: _MAX_LINE_LENGTH // 2]} … {line[-_MAX_LINE_LENGTH // 2 :]}"
    return line
