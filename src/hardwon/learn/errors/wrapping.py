"""Undo the wrapping of messages, which falls elsewhere whenever a name in them has another length."""

import re
from collections.abc import Iterator

from hardwon.learn.errors.lines import indent_of
from hardwon.learn.words import STOP_WORDS

_WRAPPED_LENGTHS = range(50, 121)
_LEAST_BOX_WIDTH = 20
_MAX_PARAGRAPH = 8
_LABEL = re.compile(r"\s*(?:[^\s:]+(?: \w+)?:(?: |$|\d)|[\[(*#|>+-]|\d+[.)] )")
_SENTENCE_END = re.compile(r"(?<=[a-z\"'`)][.?!])(?<!\be\.g\.)(?<!\bi\.e\.) +(?=[A-Z][a-z])")
_POWERSHELL = re.compile(r"(?:\S{1,80} ?:| {5}\|) (?=The term '|File \S.{0,300} cannot be loaded)")
_CLOSED = (".", ":", ";", "!", "?")


def without_boxes(lines: list[str]) -> Iterator[str]:
    """Some consoles pad a message to a block, and cut it at the block's edge even inside a word."""
    width, cut = 0, ""
    for line in lines:
        if width and len(line) == width and line.startswith("  ") and line.endswith("  ") and line.strip():
            cut += line[2:-2]
            if cut.endswith("  "):
                yield from _sentences(cut.rstrip())
                cut = ""
            continue
        if cut:
            yield from _sentences(cut.rstrip())
        width, cut = len(line) if len(line) >= _LEAST_BOX_WIDTH and not line.strip() else 0, ""
        yield line
    if cut:
        yield cut


def without_powershell_labels(lines: list[str]) -> Iterator[str]:
    """Each version of PowerShell puts its own label before these messages, and wraps them only on a console."""
    for line in lines:
        label = _POWERSHELL.match(line)
        yield from _sentences(line[label.end() :]) if label else [line]


def with_whole_sentences(lines: list[str]) -> Iterator[str]:
    """Each wrapped paragraph of prose becomes one line a sentence."""
    start = 0
    while start < len(lines):
        end = start + 1
        while end < min(len(lines), start + _MAX_PARAGRAPH) and _runs_on(lines[end - 1], lines[end]):
            end += 1
        if end - start > 1 and (lines[end - 1].endswith(_CLOSED) or _ends_in_midair(lines[start])):
            yield from _sentences(" ".join([lines[start], *(line.strip() for line in lines[start + 1 : end])]))
            start = end
        else:
            yield lines[start]
            start += 1


def _runs_on(line: str, following: str) -> bool:
    if len(line) not in _WRAPPED_LENGTHS or line.endswith(_CLOSED) or not following.strip():
        return False
    words = line.split()
    is_prose = len(words) > 4 and sum(word.lower() in STOP_WORDS for word in words) > 0 and "  " not in line.strip()
    same_indent = indent_of(line) == indent_of(following)
    if not is_prose or not same_indent or following.split()[0] == words[0] or _LABEL.match(following):
        return False
    return _ends_in_midair(line) or (not _LABEL.match(line) and re.match(r"\s*[a-z\"'`/.]", following) is not None)


def _ends_in_midair(line: str) -> bool:
    return line.endswith(",") or line.rpartition(" ")[2] in STOP_WORDS


def _sentences(paragraph: str) -> Iterator[str]:
    indent = paragraph[: indent_of(paragraph)]
    return (indent + sentence for sentence in _SENTENCE_END.split(paragraph.lstrip()))
