"""See whether a fix that was shown was then tried, and give it its outcome if the run itself has not."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from hardwon.client import Memory
from hardwon.learn.commands.call import Effect
from hardwon.learn.commands.tools import read_calls, split_call_text
from hardwon.learn.fixes.actions import command_key
from hardwon.learn.fixes.intent import Likeness, retry_of
from hardwon.learn.steps import Failure, Step, read_steps
from hardwon.model import limits
from hardwon.model.items import Item
from hardwon.model.problems import NotFoundError

Followed = Literal["no", "tried", "worked", "failed"]

_PATIENCE = 25
"""What is run more steps than this after the failure is no answer to it."""
_LAG_SECONDS = 5
"""A failure's record can be this much older than its advice."""
_OUTCOME = "shown-"


class Trial(NamedTuple):
    """A fix that was shown, and how often it had failed by then."""

    id: str
    fix: str
    at: float
    failures: int
    keys: list[str]
    """Of its steps."""


def keys_of(steps: Sequence[str]) -> list[str]:
    keys: list[str] = []
    for step in steps:
        calls = (call.text for call in read_calls(step, None).calls if call.effect not in (Effect.NONE, Effect.VIEW))
        keys += map(command_key, [step] if split_call_text(step) else calls)
    return keys


def judge(memory: Memory, trial: Trial, source: str, *, may_count: bool = True) -> tuple[Followed, bool]:
    """How it stands in the run with that source, and whether that is final."""
    try:
        item = memory.get(trial.fix)
        steps, run = _steps_since(memory, source, trial.at)
    except NotFoundError:  # erased meanwhile
        return "no", True
    followed, is_final = _verdict(steps, set(trial.keys), item.tool or "")
    if may_count and followed in ("worked", "failed") and not _is_counted(item, trial, run, followed == "worked"):
        memory.outcome(item.id, followed == "worked", outcome_id=_OUTCOME + trial.id, note="Shown, then tried")
    return followed, is_final


def _steps_since(memory: Memory, source: str, shown_at: float) -> tuple[list[Step], set[str | None]]:
    """And the ids of their ingests. If no record is that recent, the transcript has another clock."""
    for since in (datetime.fromtimestamp(shown_at - _LAG_SECONDS, UTC), None):
        if found := memory.query(entity_type="record", source=source, since=since, limit=limits.MAX_PAGE_SIZE).results:
            break
    calls = sorted((one for one in found if one.tool), key=lambda one: one.source_position or 0)
    items = [memory.get(one.id) for one in (calls[: 3 * _PATIENCE] if since else calls[-3 * _PATIENCE :])]
    return read_steps([item.record for item in items if item.record]), {item.ingest_id for item in items}


def _verdict(steps: Sequence[Step], keys: set[str], tool: str) -> tuple[Followed, bool]:
    """How it stands, and whether that is final."""
    failures = [(index, step.failure) for index, step in enumerate(steps) if step.failure]
    failures = [one for one in failures if one[1].symptom.tool == tool] or failures
    if not failures or not keys:
        return "no", True
    start, failure = failures[0]
    untried = set(keys)
    for step in steps[start + 1 : start + 1 + _PATIENCE]:
        ran = {command_key(call.text) for call in step.calls} & untried
        untried -= ran
        if not untried and _retries(step, failure):
            if step.failure is None:
                return "worked", True
            return "failed" if step.failure.symptom.signature == failure.symptom.signature else "tried", True
        if ran and step.failure and step.failure.call and command_key(step.failure.call.text) in ran:
            return "failed", True
        if untried == keys and step.failure and step.failure.symptom.tool == failure.symptom.tool:
            failure = step.failure
    return "no" if untried else "tried", len(steps) > start + _PATIENCE


def _retries(step: Step, failure: Failure) -> bool:
    failed = failure.call
    return failed is not None and any(
        retry_of(failed, call, failure.symptom.error).verdict > Likeness.NONE for call in step.calls
    )


def _is_counted(item: Item, trial: Trial, run: set[str | None], worked: bool) -> bool:
    """Learning from the run, or the agent's own report, has added to the fix's record since it was shown."""
    if item.fix is None:
        return True
    since = [one for one in item.outcomes if one.success == worked and one.timestamp.timestamp() > trial.at]
    of_other_trials = sum(one.outcome_id.startswith(_OUTCOME) for one in since)
    if worked:
        return len(since) > of_other_trials or any(one.ingest_id in run for one in item.fix.occurrences)
    return item.fix.failures - trial.failures > of_other_trials
