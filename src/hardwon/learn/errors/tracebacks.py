"""Find the exception in Python's tracebacks, as the interpreter, pytest, IPython and Rich print them."""

import re

from hardwon.learn.errors.lines import indent_of

_START = re.compile(r'Traceback \(most recent call last\)|^\s*File "[^"]+", line \d|^E   ')
_FRAME = re.compile(r'\s*File "[^"]+", line \d')
_EXCEPTION = re.compile(r"(?:E +|\s*)(?:\w+\.)*(?:[A-Z]\w*)?(?:Error|Exception|Interrupt|Exit)(?::.*)?")
_RAISED = re.compile(r"\s*[A-Za-z_][\w.]*(?::.*)?")
# These report that a child failed, and the child's own error is above them.
_SECOND_HAND = re.compile(r"ChildFailedError|CalledProcessError|ProcessRaisedException|SystemExit")


def exception_line(lines: list[str]) -> int | None:
    """The number of the line that names the last exception."""
    found: list[int] = []
    started = ignored = False
    frame_indent = None
    for number, line in enumerate(lines):
        ignored |= line.startswith(("Exception ignored", "--- Logging error"))
        started = started or _START.search(line) is not None
        indent = indent_of(line)
        if _FRAME.match(line):
            frame_indent = indent
        elif started and line.strip():
            ends_frames = frame_indent is not None and indent < frame_indent
            if (ends_frames and _RAISED.fullmatch(line)) or (not indent and _EXCEPTION.fullmatch(line)):
                if not ignored and not _SECOND_HAND.search(line):
                    found.append(number)
                ignored = False
            if ends_frames:
                frame_indent = None
    return found[-1] if found else None
