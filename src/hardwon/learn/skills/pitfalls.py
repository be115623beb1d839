"""Keep the errors of a task that the next run could meet too, each with what overcame it."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from hardwon.learn.commands.call import Call
from hardwon.learn.commands.tools import read_written_call
from hardwon.learn.skills.arguments import with_tests_slot
from hardwon.learn.skills.attempts import Attempt
from hardwon.learn.skills.dead_ends import error_of
from hardwon.learn.skills.purposes import runs_tests
from hardwon.model.lessons import Action, Occurrence
from hardwon.model.tasks import Pitfall

_MAX_PITFALLS = 6
_MAX_REMEDY_STEPS = 4
_MAX_ACTION_LENGTH = 400
_VERBOSITY = re.compile(r" -[vqxs]+\b")
_FAILED_TEST = re.compile(r"Assertion|\bFAIL|\bassert ")


def pitfalls_of(
    occurrences: Sequence[Occurrence], attempts: Sequence[Attempt], *, is_code_change: bool
) -> tuple[Pitfall, ...]:
    """`attempts` are those that can be reused. Mending one's own change of code warns nobody."""
    failures = {attempt.position: attempt for attempt in attempts if attempt.failed and not attempt.call.edit}
    reusable = {attempt.position: attempt for attempt in attempts}
    pitfalls = {}
    for occurrence in occurrences:
        failed, error = failures.get(occurrence.failed_at), error_of(occurrence)
        is_own = _FAILED_TEST.search(error) or not reusable.keys() >= set(occurrence.fixed_by)
        if failed is None or (is_code_change and is_own) or len(occurrence.actions) > _MAX_REMEDY_STEPS:
            continue
        remedy = tuple(_told(action, failed, reusable.get(occurrence.confirmed_at)) for action in occurrence.actions)
        if all(0 < len(text) <= _MAX_ACTION_LENGTH for text in remedy):
            pitfalls[error] = Pitfall(key=_as_launched(failed), error=error, remedy=remedy)
    return tuple(pitfalls.values())[:_MAX_PITFALLS]


def _as_launched(attempt: Attempt) -> str:
    """`python -m pytest` can fail where `pytest` does not."""
    is_by_module = attempt.call.launcher[-2:-1] == ("-m",)
    return f"python -m {attempt.key}" if is_by_module else attempt.key


def _told(action: Action, failed: Attempt, retry: Attempt | None) -> str:
    """The action without the values of one run. Empty when nothing else is left of it."""
    if failed.call.form == "api" and (call := read_written_call(action.text)) and not action.text.startswith("#"):
        return (
            _changed_arguments(failed.call, call) if action.kind == "correction" else f"# call `{call.program}` first"
        )
    if action.kind == "correction" and retry and runs_tests(retry.key):
        before, after = (with_tests_slot(attempt.call.line, attempt.key) for attempt in (failed, retry))
        return after if _VERBOSITY.sub("", after) != _VERBOSITY.sub("", before) else ""
    is_typo = (
        action.kind == "correction" and retry and get_close_matches(failed.key, {retry.key} - {failed.key}, 1, 0.9)
    )
    return "" if is_typo else action.text


def _changed_arguments(failed: Call, corrected: Call) -> str:
    before, after = (set(zip(call.args[::2], call.args[1::2], strict=False)) for call in (failed, corrected))
    names = sorted({f"`{flag.removeprefix('--')}`" for flag, _ in before ^ after})
    if corrected.program != failed.program:
        return f"# call `{corrected.program}` instead"
    return f"# call it again with {', '.join(names)} corrected" if names else ""
