"""The retry was a changed command. Decide whether that is the fix, or the steps before it are, or both."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from hardwon.learn.commands.call import Call
from hardwon.learn.fixes.clues import Change, Clues
from hardwon.learn.fixes.differences import Difference, difference
from hardwon.learn.fixes.relevance import BEARS_ON, weigh
from hardwon.learn.rules import Table
from hardwon.learn.words import mentions, terms
from hardwon.programs import program_name

_RUNNERS = ("python", "-m", "npx")

_Shares = tuple[list[Change], bool]
"""The changes to credit, and whether to credit the changed command."""


@dataclass(frozen=True)
class Respelling:
    clues: Clues
    retry: Call
    candidates: Sequence[Change]
    related: list[Change]

    @cached_property
    def change(self) -> Difference:
        return difference(self.clues.failed, self.retry)

    @cached_property
    def evident(self) -> list[Change]:
        """Another call of the same API tool did other work."""
        tool = self.retry.program if self.retry.form == "api" else None
        return [one for one in self.related if one.is_evident and one.call.program != tool]

    @cached_property
    def naming(self) -> list[Change]:
        return [one for one in self.evident if self.clues.explains(one)]


RESPELLING: Table[Respelling, _Shares] = Table("respelling", ([], True), "Only the command changed.")


@RESPELLING.decides()
def spells_the_program_otherwise(case: Respelling) -> _Shares | None:
    """`python -m pytest` for `pytest` is no fix when something else was done. A path to the program may be."""
    words, clues = [*case.change.added, *case.change.removed], case.clues
    is_spelling = bool(words) and all(program_name(word) in (clues.failed.program, *_RUNNERS) for word in words)
    is_blamed = any(mentions(clues.error, word) for word in case.change.removed)
    if not is_spelling or is_blamed or all(weigh(one, clues).value < 0 for one in case.candidates):
        return None
    return case.related, any("/" in word for word in case.change.added)


@RESPELLING.decides()
def answers_the_error(case: Respelling) -> _Shares | None:
    """The error points at what changed in the command, or the command now uses what a step made."""
    added = terms(" ".join(case.change.added)) - case.clues.failed.terms
    is_fix = case.clues.points_at(case.retry) or any(added & one.call.terms for one in case.evident)
    return (case.naming, True) if is_fix else None


@RESPELLING.decides()
def a_step_answers_the_error(case: Respelling) -> _Shares | None:
    """A step has the error's own names, so the command changed for another reason, unless it gained a variable."""
    has_variable = any("=" in word for word in case.change.added if word in case.retry.launcher)
    return (case.evident, has_variable) if case.naming else None


@RESPELLING.decides()
def either_may_be_needed(case: Respelling) -> _Shares | None:
    """Nothing tells whether the step or the command did it, so both are kept."""
    is_substantial = any(word.startswith("-") or "=" in word for word in case.change.added)
    kept = [one for one in case.evident if not is_substantial or weigh(one, case.clues).value >= 2 * BEARS_ON]
    return (kept, True) if kept else None
