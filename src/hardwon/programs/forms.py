"""A form is a pattern for commands, written as one: `git push --force|-f`."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

ANY_PROGRAM = "*"
_ANY_WORDS = "..."
_NO_MORE = "$"
_MARK = re.compile(r"-|[A-Z][A-Z\d_]*=")


class Operand(NamedTuple):
    word: str
    may_be_value: bool
    """It follows a flag of which nothing is known."""


@dataclass(frozen=True)
class Form:
    text: str
    path: tuple[str, ...]
    """The first operands, in order."""
    marks: tuple[str, ...]
    """Flags and variables, in any order."""
    unless: tuple[str, ...]
    flags: tuple[str, ...] = ()
    """In a table of flags, those that the form has."""

    @classmethod
    def read(cls, text: str, flags: Sequence[str] = ()) -> "Form":
        terms = text.split()[1:]
        unless = tuple(term[1:] for term in terms if term.startswith("!"))
        if not text.strip() or _MARK.match(text) or not all(map(_MARK.match, unless)):
            raise ValueError(f"{text!r} must begin with a program, and `!` goes before a flag")
        marks = tuple(term for term in terms if _MARK.match(term))
        path = tuple(term for term in terms if term not in marks and not term.startswith("!"))
        return cls(text, path, marks, unless, tuple(flags))

    @property
    def is_bare(self) -> bool:
        """It holds for every use of the program."""
        return not (self.path or self.marks or self.unless)

    def has_marks(self, marks: Collection[str]) -> bool:
        def has(term: str) -> bool:
            return any(map(_pattern(term).fullmatch, marks))

        return all(map(has, self.marks)) and not any(map(has, self.unless))

    def end_in(self, operands: Sequence[Operand]) -> int | None:
        """How many operands the path takes, or None if they do not begin with it."""
        at, skips = 0, False
        for term in self.path:
            if term == _ANY_WORDS:
                skips = True
                continue
            if term == _NO_MORE:
                return at if at == len(operands) else None
            while at < len(operands) and not fits(term, operands[at].word) and (skips or operands[at].may_be_value):
                at += 1
            if at == len(operands) or not fits(term, operands[at].word):
                return None
            at, skips = at + 1, False
        return at


def fits(term: str, word: str) -> bool:
    return term[0] == "<" or _pattern(term).fullmatch(word, 0, 500) is not None


@cache
def _pattern(term: str) -> re.Pattern[str]:
    """Case tells `-d` from `-D`, and nothing else."""
    options = []
    for option in term.split("|"):
        short = option[:2] if re.match(r"-\w(?:=|$)", option) else ""
        options.append(f"(?-i:{short})" + ".*".join(map(re.escape, option.removeprefix(short).split("*"))))
    return re.compile("|".join(options), re.IGNORECASE | re.DOTALL)
