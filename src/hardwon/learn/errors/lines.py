"""Tell what part each line of an output plays."""

import re
from functools import lru_cache

from hardwon.learn.errors.wordings import RULES, Role

_LABELLED = re.compile(r"(?i)error\b.{0,12}:")
_CARET = re.compile(r"[\s|]*[~^]*\^[~^]*\s*")


def roles_of(lines: list[str]) -> list[Role]:
    roles = [role_of(line) for line in lines]
    hint_indent = None
    for number, line in enumerate(lines):
        if number and "^" in line and _CARET.fullmatch(line) and not _LABELLED.search(lines[number - 1]):
            roles[number - 1] = Role.NOISE  # the source line that a caret points into
        if line.startswith("  warnings.warn("):  # a warning of Python's can run over several lines
            start = max((at for at in range(max(number - 8, 0), number) if "Warning: " in lines[at]), default=number)
            roles[start : number + 1] = [Role.WARNING] * (number + 1 - start)
        if hint_indent is not None and indent_of(line) > hint_indent and roles[number] in (Role.PLAIN, Role.COMPLAINT):
            roles[number] = Role.HINT
        elif line.strip():
            hint_indent = indent_of(line) if roles[number] is Role.HINT else None
    return roles


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


@lru_cache(maxsize=4096)
def role_of(line: str) -> Role:
    line = line.strip()
    return next((role for role, pattern in RULES if pattern.search(line)), Role.PLAIN)
