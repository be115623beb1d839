"""Line up a learned error or command with a new one, word by word."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from posixpath import basename, dirname

from hardwon.learn.advice.renaming import Rename
from hardwon.learn.errors.symptoms import statement, without_speaker
from hardwon.learn.words import is_file, is_ordinary

_MAX_DIFFERENCES = 3
_TOKEN = re.compile(r"(?:[\w@+~/\\-]|\.(?=[\w/.])|::(?=\w))+")
_MAX_TOKENS = 300


@dataclass(frozen=True)
class Difference:
    rename: Rename
    is_location: bool
    """Only where or when: a line number, a pid, another checkout, the file in which the error was met."""
    is_name: bool
    """It is quoted, or is no word that errors are written in."""


def align_errors(learned: str, asked: str) -> list[Difference] | None:
    """The words that differ, or None when the two do not have one wording."""
    old_lines, new_lines = learned.split("\n"), asked.split("\n")
    if len(old_lines) != len(new_lines):
        return None
    differences: list[Difference] = []
    for old_line, new_line in zip(old_lines, new_lines, strict=True):
        found = align_line(old_line, new_line) or align_line(without_speaker(old_line), without_speaker(new_line))
        if found is None and statement(old_line) != statement(new_line):
            return None
        differences += found or []
    return differences


def align_commands(learned: str, asked: str) -> list[Rename]:
    """The arguments that stand in one place and differ."""
    if learned == asked:
        return []
    old, new = _TOKEN.findall(learned)[:_MAX_TOKENS], _TOKEN.findall(asked)[:_MAX_TOKENS]
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [
        Rename(one, other)
        for kind, old_start, old_end, new_start, new_end in changes
        if kind == "replace" and old_end - old_start == new_end - new_start
        for one, other in zip(old[old_start:old_end], new[new_start:new_end], strict=True)
        if not one.startswith("-") and not other.startswith("-")
    ]


def align_line(old_line: str, new_line: str) -> list[Difference] | None:
    old, new = list(_TOKEN.finditer(old_line)), list(_TOKEN.finditer(new_line))
    if len(old) != len(new):
        return None
    changed = [(one, other) for one, other in zip(old, new, strict=True) if one[0] != other[0]]
    if any(_mark_before(one) != _mark_before(other) for one, other in changed):
        return None  # the new name is more than this token, as in `$(name)`
    pairs = [(one, other[0]) for one, other in changed]
    said = statement(old_line)
    differences = []
    for token, value in pairs:
        before, after = old_line[: token.start()], old_line[token.end() :]
        is_location = statement(before + value + after) == said or _is_place(token[0], value, before, after)
        is_name = before[-1:] in "'\"`(:." or not (is_ordinary(token[0]) or is_ordinary(value))
        differences.append(Difference(Rename(token[0], value), is_location, is_name))
    return differences


def _mark_before(token: re.Match[str]) -> str:
    return token.string[: token.start()][-1:].strip().replace('"', "'")


def _is_place(old: str, new: str, before: str, after: str) -> bool:
    if is_file(old) and is_file(new) and re.match(r":\d|:[(\[]|\(\d|,? (?:on |at )?line \d", after):
        return True
    return are_working_folders(old, new) and not before.endswith(":")


def are_working_folders(old: str, new: str) -> bool:
    """Two absolute folders with neither name nor parent in common are two checkouts."""
    are_folders = all(path.startswith("/") and path.count("/") > 1 and not is_file(path) for path in (old, new))
    return are_folders and dirname(old) != dirname(new) and basename(old) != basename(new)


def renames_in_asides(learned: Sequence[str], asked: Sequence[str]) -> Iterator[Rename]:
    """A hint or a progress line often holds the fix's name. Each is paired with the new line most like it."""
    news = [line for line in asked if line not in learned]
    for old in learned:
        aligned = (align_line(old, new) for new in news if old not in asked)
        differences = min(filter(None, aligned), key=len, default=[])
        if len(differences) <= min(_MAX_DIFFERENCES, max(1, len(old.split()) // 2)):
            # Output is untrusted, so a new name must look like the old one.
            yield from (found.rename for found in differences if found.is_name and found.rename.keeps_shape)
