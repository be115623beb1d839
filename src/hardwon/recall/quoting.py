"""Set stored text inside recalled text, where it can pose neither as a heading nor as the mark."""

from collections.abc import Iterable

from hardwon.learn.recalled import INDENT, MARK

_AS_CODE = 2 * INDENT


def marked(lines: Iterable[str]) -> str:
    """The first line follows the mark, and all others are indented under it."""
    return f"{MARK} " + f"\n{INDENT}".join(part for line in lines for part in line.splitlines())


def quoted(text: str) -> list[str]:
    """Its lines, indented. One that Markdown would take for a heading or its underline goes deeper still."""
    lines = (line.rstrip() for line in text.replace(MARK, MARK[1:-1]).splitlines() if line.strip())
    return [INDENT + (_AS_CODE if line.lstrip()[0] == "#" or not line.strip("=- ") else "") + line for line in lines]


def beginning(text: str, length: int) -> str:
    """Whole lines, so that no command is cut. Only a first line that is too long is."""
    if len(text) <= length:
        return text
    head = text[:length]
    return f"{head.rpartition(chr(10))[0].rstrip()}\n…" if "\n" in head.strip() else f"{head.rsplit(' ', 1)[0]} …"
