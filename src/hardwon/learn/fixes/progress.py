"""Tell a retry that got further from one that only moved sideways."""

import re
from collections.abc import Sequence
from posixpath import basename

from hardwon.learn.commands.call import Call
from hardwon.learn.fixes.differences import difference
from hardwon.learn.steps import Step
from hardwon.learn.words import mentions, terms
from hardwon.model.lessons import Symptom

# How far a program had come when it met an error. Anything else is met while it runs.
_PHASES = (
    re.compile(r"command not found|: not found$|can't open file|^\S+: No module named|syntax error near"),
    re.compile(r"SyntaxError|IndentationError|TabError|[Pp]arse error"),
    re.compile(
        r"ModuleNotFoundError|ImportError|Cannot find module|LoadError|unrecognized|ambiguous option|[Uu]nknown option"
        r"|arguments are (?:required|not used)|invalid (?:choice|option)|expected one argument|no such option"
    ),
)


def is_same_error(first: Symptom, step: Step) -> bool:
    if step.failure and step.failure.symptom.signature == first.signature:
        return True
    again = step.failure.symptom.error if step.failure else "\n".join(step.report.lines[-40:])
    if step.failure and again != first.error and again.replace("./", "") == first.error.replace("./", ""):
        return True
    if step.failure and first.vague:
        return again == first.error
    return not first.vague and first.error.partition("\n")[0] in again and (bool(step.failure) or first.error in again)


def went_sideways(failed: Step, retry: Step, changes: Sequence[Call]) -> bool:
    """The new error comes earlier than the old one did, or blames what was changed."""
    if not (failed.failure and failed.failure.call and retry.failure and retry.failure.call):
        return True
    old, new = failed.failure.symptom, retry.failure.symptom
    if _phase(new.error) < _phase(old.error) and not _is_lazy_import(old, retry):
        return True
    if retry.failure.call.program != failed.failure.call.program or _stopped_at_same_place(failed, retry, new):
        return True
    correction = difference(failed.failure.call, retry.failure.call)
    added = [word for word in correction.added if len(word) > 2]
    if any(mentions(new.error, word) and not mentions(old.error, word) for word in added):
        return True
    if old.shape == new.shape and any(mentions(new.error, basename(word)) for word in added):
        return True
    blamed = terms(new.error) - terms(old.error)
    if retry.failure.call.form == "api" and correction.removed and blamed & terms(" ".join(added)):
        return True  # the kind of value that was put in, as `voucher` is of `voucher_71`
    return any(_blames(change, new, old, blamed) for change in changes)


def meets_the_same_check(failed: Step, retry: Step) -> bool:
    """One function of a library raised both errors, in different words."""
    if not failed.failure or not retry.failure or _phase(retry.failure.symptom.error) < len(_PHASES):
        return False
    old, new = failed.failure.symptom, retry.failure.symptom
    return "site-packages" in old.raiser and old.raiser == new.raiser and old.shape != new.shape


def _stopped_at_same_place(failed: Step, retry: Step, new: Symptom) -> bool:
    if _phase(new.error) < len(_PHASES):
        return False  # one import can need several packages
    same_line = bool(failed.report.places) and failed.report.places == retry.report.places
    return same_line or meets_the_same_check(failed, retry)


def _phase(error: str) -> int:
    return next((phase for phase, pattern in enumerate(_PHASES) if pattern.search(error)), len(_PHASES))


def _is_lazy_import(old: Symptom, retry: Step) -> bool:
    """An import inside a function comes as late as any other error."""
    frames = [line for line in retry.report.lines if line.lstrip().startswith("File ")]
    return _phase(old.error) > 2 and any(not frame.endswith("<module>") and "frozen" not in frame for frame in frames)


def _blames(change: Call, new: Symptom, old: Symptom, blamed: frozenset[str]) -> bool:
    if not change.edit:
        return False
    introduced = terms(change.edit.after) - terms(change.edit.before)
    quoted = terms(" ".join(re.findall(r"'([^']+)'", new.error)))
    is_rewrite = change.edit.after.count("\n") > 20
    return (
        not is_rewrite and bool(introduced & blamed & quoted) and (old.shape == new.shape or "NameError" in new.error)
    )
