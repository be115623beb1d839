"""Whether a glob covers a file, much as in `.gitignore`."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import islice

_CHOICE = re.compile(r"\{([^{}]*,[^{}]*)\}")
_MAX_CHOICES = 64


def covers(glob: str, path: str) -> bool:
    """The path is from the root. A glob with no `/` inside holds at any depth, and a folder covers all in it."""
    names = path.strip("/").split("/")
    for one in choices_of(glob):
        parts = one.removeprefix("./").strip("/").split("/")
        if _leads(parts if "/" in one.rstrip("/") else ["**", *parts], names):
            return True
    return False


def choices_of(glob: str) -> list[str]:
    """`*.{ts,tsx}` is `*.ts` and `*.tsx`."""
    return list(islice(_expanded(glob.strip()), _MAX_CHOICES))


def _expanded(glob: str) -> Iterator[str]:
    pending = [glob]
    while pending:
        one = pending.pop()
        if choice := _CHOICE.search(one):
            pending += [one[: choice.start()] + word + one[choice.end() :] for word in choice[1].split(",")]
        else:
            yield one


def _leads(parts: Sequence[str], names: Sequence[str]) -> bool:
    reached = {0}
    for part in parts:
        if part == "**" and reached:
            reached = set(range(min(reached), len(names) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(names) and fnmatchcase(names[at], part)}
    return bool(reached)
