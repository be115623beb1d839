"""Tell a retry that got further from one that only moved sideways."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from posixpath import basename

from hardwon.learn.commands.call import Call
from hardwon.learn.fixes.differences import Difference, difference
from hardwon.learn.fixes.intent import Likeness
from hardwon.learn.rules import Table
from hardwon.learn.steps import Step
from hardwon.learn.words import mentions, terms
from hardwon.model.occurrences import Symptom

# How far a program had come when it met an error. Anything else is met while it runs.
_PHASES = (
    re.compile(r"command not found|: not found$|can't open file|^\S+: No module named|syntax error near"),
    re.compile(r"SyntaxError|IndentationError|TabError|[Pp]arse error"),
    re.compile(
        r"ModuleNotFoundError|ImportError|Cannot find module|LoadError|unrecognized|ambiguous option|[Uu]nknown option"
        r"|arguments are (?:required|not used)|invalid (?:choice|option)|expected one argument|no such option"
    ),
)


@dataclass(frozen=True)
class Retry:
    """A step that ran the failed call, or one with its intent."""

    index: int
    step: Step
    call: Call
    likeness: Likeness

    @property
    def failed(self) -> bool:
        return self.step.failure is not None and self.step.failure.call is self.call

    @property
    def symptom(self) -> Symptom:
        assert self.step.failure, "only a retry that failed has one"
        return self.step.failure.symptom


@dataclass(frozen=True)
class NextError:
    """A retry met another error."""

    failure: Retry
    retry: Retry
    changes: Sequence[Call]
    before: Sequence[Step]
    """The steps that led up to the first error."""
    later: Sequence[Retry]

    @cached_property
    def correction(self) -> Difference:
        return difference(self.failure.call, self.retry.call)

    @cached_property
    def added(self) -> list[str]:
        return [word for word in self.correction.added if len(word) > 2]

    @cached_property
    def blamed(self) -> frozenset[str]:
        return terms(self.retry.symptom.error) - terms(self.failure.symptom.error)


PROGRESS: Table[NextError, bool] = Table("progress", True, "It got past the error, and met the next one.")


def is_same_error(first: Symptom, step: Step) -> bool:
    if step.failure and step.failure.symptom.signature == first.signature:
        return True
    again = step.failure.symptom.error if step.failure else "\n".join(step.report.lines[-40:])
    if step.failure and first.vague:
        return again == first.error
    return not first.vague and first.error.partition("\n")[0] in again and (bool(step.failure) or first.error in again)


@PROGRESS.rule(
    False,
    fires="./job ✗ error: disk full → ./job ✓ error: disk full\nretried, ok → ./job ✗ error: bad input",
    spares="./job ✗ error: disk full → ./job ✗ error: bad input",
)
def cause_is_unknown(case: NextError) -> bool:
    """The last failure was not plainly this call's."""
    return not case.failure.step.failure


@PROGRESS.rule(
    False,
    fires="python job.py ✗ KeyError: 'id' → python job.py ✗ SyntaxError: invalid syntax",
    spares="python job.py ✗ SyntaxError: invalid syntax → python job.py ✗ KeyError: 'id'",
)
def stops_sooner(case: NextError) -> bool:
    """The new error comes earlier: a program is found, then parsed, then loaded, then run."""
    old, new = _phase(case.failure.symptom.error), _phase(case.retry.symptom.error)
    frames = (line for line in case.retry.step.report.lines if line.lstrip().startswith("File "))
    is_lazy_import = old > 2 and any(not frame.endswith("<module>") and "frozen" not in frame for frame in frames)
    return new < old and not is_lazy_import


@PROGRESS.rule(
    False,
    fires="gcc -c app.c ✗ error: unknown type bool → clang -c app.c ✗ error: no stdio.h",
    spares="gcc -c app.c ✗ error: unknown type bool → gcc -std=c23 -c app.c ✗ error: no stdio.h",
)
def is_another_programs(case: NextError) -> bool:
    """Another program's error says nothing of how far this one would get."""
    return case.retry.call.program != case.failure.call.program


@PROGRESS.rule(
    False,
    fires='./a ✗ File "a.py", line 3, in f\nKeyError: 0 → ./a ✗ File "a.py", line 3, in f\nOSError: no disk',
    spares='./a ✗ File "a.py", line 3, in f\nKeyError: 0 → ./a ✗ File "a.py", line 9, in g\nOSError: no disk',
)
def stops_at_the_same_place(case: NextError) -> bool:
    """The same line fails in other words. An import may, since it can need several packages."""
    old, new = case.failure.step, case.retry.step
    same_line = bool(old.report.places) and old.report.places == new.report.places
    return _phase(case.retry.symptom.error) == len(_PHASES) and (same_line or meets_the_same_check(old, new))


@PROGRESS.rule(
    False,
    fires="./sync ✗ error: timed out → ./sync --wait ✗ error: --wait needs a value",
    spares="./sync ✗ error: timed out → ./sync --wait ✗ error: disk full",
)
def blames_the_correction(case: NextError) -> bool:
    """The new error names what was put into the command."""
    old, new = case.failure.symptom, case.retry.symptom
    return any(
        (mentions(new.error, word) and not mentions(old.error, word))
        or (old.shape == new.shape and mentions(new.error, basename(word)))
        for word in case.added
    )


@PROGRESS.rule(
    False,
    fires='pay {"by": "card_3"} ✗ Error: card expired → pay {"by": "voucher_71"} ✗ Error: voucher is used up',
    spares='pay {"by": "card_3"} ✗ Error: card expired → pay {"by": "voucher_71"} ✗ Error: cart is empty',
)
def blames_the_new_value(case: NextError) -> object:
    """An API's error names the kind of value that was put in, as `voucher` is of `voucher_71`."""
    return case.retry.call.form == "api" and case.correction.removed and case.blamed & terms(" ".join(case.added))


@PROGRESS.rule(
    False,
    fires="./a.py ✗ KeyError: 'id' → edit a.py: id => slug → ./a.py ✗ KeyError: 'slug'",
    spares="./a.py ✗ KeyError: 'id' → edit a.py: id => slug → ./a.py ✗ KeyError: 'price'",
)
def blames_the_edit(case: NextError) -> bool:
    """The new error quotes a name that an edit brought in."""
    old, new = case.failure.symptom, case.retry.symptom
    quoted = terms(" ".join(re.findall(r"'([^']+)'", new.error))) & case.blamed
    edits = (call.edit for call in case.changes if call.edit and call.edit.after.count("\n") <= 20)
    is_alike = old.shape == new.shape or "NameError" in new.error
    return is_alike and any(quoted & terms(edit.after) - terms(edit.before) for edit in edits)


@PROGRESS.rule(
    False,
    fires="./sync ✗ error: disk full → ./sync ✗ error: timed out → ./sync ✗ error: disk full",
    spares="./sync ✗ error: disk full → ./sync ✗ error: timed out → ./sync",
)
def first_error_returns(case: NextError) -> bool:
    """The first error comes back from the same place before anything has passed."""
    for later in case.later:
        if not later.failed or is_same_error(case.failure.symptom, later.step):
            return later.failed and later.step.report.frames == case.failure.step.report.frames
    return False


@PROGRESS.rule(
    False,
    fires="./sync ✗ error: disk full → ./sync --zip ✗ error: timed out → ./sync --prune",
    spares="./sync ✗ error: disk full → ./sync --zip ✗ error: timed out → ./sync --zip --wait",
)
def is_taken_back(case: NextError) -> bool:
    """The command that passes next has other flags or values in place of those that this one added."""
    passed = next((later for later in case.later if not later.failed and later.index < case.retry.index + 8), None)
    added = case.correction.added
    if not passed or not any(word.startswith("-") for word in added):
        return False
    kept = difference(case.failure.call, passed.call).added
    return all(word not in kept for word in added if word.startswith("-")) or (
        len(kept) == len(added) and kept != added
    )


@PROGRESS.rule(
    False,
    fires="./sync ✗ error: disk full → ./sync --zip ✗ error: timed out → ./sync ✗ error: disk full",
    spares="./sync ✗ error: disk full → ./sync --zip ✗ error: timed out → ./sync ✗ error: bad token",
)
def goes_back(case: NextError) -> bool:
    """The run had met this error before the other one."""
    new = case.retry
    return any(
        step.failure and step.failure.symptom.signature == new.symptom.signature
        for step in case.before
        if step.report.places == new.step.report.places
    )


def meets_the_same_check(failed: Step, retry: Step) -> bool:
    """One function of a library raised both errors, in different words."""
    if not failed.failure or not retry.failure or _phase(retry.failure.symptom.error) < len(_PHASES):
        return False
    old, new = failed.failure.symptom, retry.failure.symptom
    return "site-packages" in old.raiser and old.raiser == new.raiser and old.shape != new.shape


def _phase(error: str) -> int:
    return next((phase for phase, pattern in enumerate(_PHASES) if pattern.search(error)), len(_PHASES))
