"""The retry was a changed command. Decide whether that is the fix, or the steps before it are, or both."""

from dataclasses import dataclass
from functools import cached_property

from hardwon.learn.commands.call import Call
from hardwon.learn.fixes.clues import Change, Clues
from hardwon.learn.fixes.differences import Difference, difference
from hardwon.learn.fixes.relevance import weigh
from hardwon.learn.rules import Table
from hardwon.learn.words import terms

_TIED = 1.5

_Shares = tuple[list[Change], bool]
"""The changes to credit, and whether to credit the changed command."""


@dataclass(frozen=True)
class Respelling:
    clues: Clues
    retry: Call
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

    @cached_property
    def pointed(self) -> list[Change]:
        """The error itself points at them, and they are not merely near the command."""
        return [one for one in self.evident if weigh(one, self.clues).ties >= _TIED]


RESPELLING: Table[Respelling, _Shares] = Table("respelling", ([], True), "Only the command changed.")


@RESPELLING.decides(
    fires="kit up --fast ✗ error: unknown flag --fast → kit up", spares="kit up --fast ✗ error: disk full → kit up"
)
def answers_the_error(case: Respelling) -> _Shares | None:
    """The error points at what changed in the command, or the command now uses what a step made."""
    added = terms(" ".join(case.change.added)) - case.clues.failed.terms
    is_fix = case.clues.points_at(case.retry) or any(added & one.call.terms for one in case.evident)
    return ([one for one in case.evident if one in case.naming or one in case.pointed], True) if is_fix else None


@RESPELLING.decides(
    fires="./app ✗ error: redis is down → systemctl start redis → ./app --color",
    spares="./app ✗ error: redis is down → systemctl start redis → ./app --no-redis",
)
def a_step_answers_the_error(case: Respelling) -> _Shares | None:
    """A step has the error's own names, so the command changed for another reason, unless it gained a variable."""
    has_variable = any("=" in word for word in case.change.added if word in case.retry.launcher)
    return (case.evident, has_variable) if case.naming else None


@RESPELLING.decides(
    fires="./app ✗ Connection refused → systemctl start redis → ./app --ipv4",
    spares="./app ✗ Connection refused → touch ready → ./app --ipv4",
)
def either_may_be_needed(case: Respelling) -> _Shares | None:
    """Nothing tells whether the step or the command did it, so both are kept."""
    is_substantial = any(word.startswith("-") or "=" in word for word in case.change.added)
    kept = [one for one in case.evident if not is_substantial or one in case.pointed]
    return (kept, True) if kept else None
