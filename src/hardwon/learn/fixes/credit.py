"""Credit the steps that overcame an error."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.errors.findings import read_finding
from hardwon.learn.fixes.clues import Change, Clues
from hardwon.learn.fixes.conventions import answer_to
from hardwon.learn.fixes.differences import difference
from hardwon.learn.fixes.episodes import Episode
from hardwon.learn.fixes.groundwork import groundwork
from hardwon.learn.fixes.housekeeping import housekeeping
from hardwon.learn.fixes.intent import Likeness, retry_of
from hardwon.learn.fixes.progress import Retry, meets_the_same_check
from hardwon.learn.fixes.relevance import BEARS_ON, weigh
from hardwon.learn.fixes.respelling import RESPELLING, Respelling
from hardwon.learn.steps import Step

_MAX_CANDIDATES = 40
_MAX_STEPS = 6
_MAX_FAILURES = 4
_SHARE_OF_BEST = 0.8
_CONFINED = re.compile(
    r"(?i)not permitted|read-only file|no such host|resolve host|name resolution|network is unreach|sandbox|ENOTFOUND"
    r"|permission denied|error connecting|cannot find module providing"
)
_UNDOES = re.compile(r"git (?:checkout|restore)\b|rm ")


@dataclass(frozen=True)
class Credit:
    confirmation: Retry
    failure: Retry
    """The showing of the error that the fix is read against."""
    changes: tuple[Change, ...]
    corrected: bool
    """The confirming call, being changed, is part of the fix."""
    guessed: bool = False
    """Nothing ties the fix to the error, but that there was no other candidate."""
    leaves_sandbox: bool = False
    """All that it took was to run the command outside the agent's sandbox."""


def credit(episode: Episode, steps: Sequence[Step]) -> Credit | None:
    """By the closest retry that something explains."""
    credits = (_credit(episode, confirmation, steps) for confirmation in episode.confirmations)

    def closeness(found: Credit) -> tuple[bool, bool, Likeness]:
        retry = found.confirmation
        return retry.call.program == found.failure.call.program, not found.guessed, retry.likeness

    return max(filter(None, credits), key=closeness, default=None)


def changes_between(failure: Retry, retry: Retry, steps: Sequence[Step]) -> list[Change]:
    """The calls that may have changed something, leaving out those that the failed command made too."""
    routine = {call.text for call in failure.step.calls}
    changes = [Change(step, call) for step in steps[failure.index + 1 : retry.index] for call in step.completed]
    changes += [Change(retry.step, call) for call in retry.step.calls[: retry.step.calls.index(retry.call)]]
    return [
        change
        for change in changes[-10 * _MAX_CANDIDATES :]
        if change.call.effect in (Effect.CHANGE, Effect.UNKNOWN) and change.call.text not in routine
    ][-_MAX_CANDIDATES:]


def clues_of(episode: Episode, failure: Retry, retry: Retry, steps: Sequence[Step]) -> Clues:
    since = steps[max(episode.failures[0].index + 1, retry.index - _MAX_CANDIDATES) : retry.index]
    looks = [step for step in since if all(call.effect in (Effect.VIEW, Effect.QUERY) for call in step.calls)]
    looks = [step for step in looks if not step.failure]
    return Clues(failure.call, failure.step, episode.symptom.error, looks, "\n".join(step.remark for step in since))


def _credit(episode: Episode, confirmation: Retry, steps: Sequence[Step]) -> Credit | None:
    failures = episode.failures[-_MAX_FAILURES:]
    if failures[-1].call.form == "edit":
        return None if confirmation.failed else Credit(confirmation, failures[-1], (), corrected=True)
    if (
        confirmation.step.is_unconfined
        and not failures[-1].step.is_unconfined
        and _CONFINED.search(failures[-1].step.report.output[-20_000:])
    ):
        return None if confirmation.failed else Credit(confirmation, failures[-1], (), False, leaves_sandbox=True)
    finding = read_finding(episode.symptom.error)
    if finding and (edits := [one for one in changes_between(failures[-1], confirmation, steps) if one.call.edit]):
        answer = answer_to(finding, failures[-1].step, edits, confirmation.step)
        return Credit(confirmation, failures[-1], (answer,), corrected=False) if answer else None
    # A correction is read against the failed command that it differs least from.
    compared = episode.failures[-_MAX_CANDIDATES:]
    failure = min(reversed(compared), key=lambda earlier: difference(earlier.call, confirmation.call).size)
    clues = clues_of(episode, failure, confirmation, steps)
    if clues.changes_the_subject(confirmation.call):
        return None
    variants = {variant.call for variant in episode.confirmations if variant.likeness is Likeness.CLOSE}
    recent = _standing([c for c in changes_between(failures[-1], confirmation, steps) if c.call not in variants])
    recent = _since_the_same_check(episode, recent, clues)
    changes = _related(recent, clues)
    corrected = guessed = False
    if (
        failure.call is not confirmation.call
        and retry_of(failure.call, confirmation.call, clues.error).verdict < Likeness.SAME
    ):
        changes, corrected = RESPELLING.judge(Respelling(clues, confirmation.call, recent, changes)).verdict
        guessed = not changes and not clues.points_at(confirmation.call)
        if confirmation.failed and not corrected and confirmation.call.args != failure.call.args:
            return None  # with other arguments it may have stopped sooner
    if not changes and not corrected:
        plausible = [change for change in recent if weigh(change, clues).value >= 0 or _is_last_resort(change, clues)]
        if not plausible or (confirmation.failed and len(plausible) > 1):
            return None
        changes, guessed = [max(reversed(plausible), key=lambda change: weigh(change, clues).rank)], True
    earlier = [change for one, other in pairwise(failures) for change in changes_between(one, other, steps)]
    added = groundwork(changes, confirmation.call if corrected else None, earlier, recent, clues)
    changes = list(dict.fromkeys(change for change in [*earlier, *recent] if change in changes or change in added))
    most = _MAX_STEPS // 2 if confirmation.failed else _MAX_STEPS
    return Credit(confirmation, failure, tuple(changes), corrected, guessed) if len(changes) <= most else None


def _since_the_same_check(episode: Episode, candidates: list[Change], clues: Clues) -> list[Change]:
    """A change after which the same check refused in other words did not help, if a later one may have."""
    refusals = [one.step for one in episode.detours if meets_the_same_check(episode.failures[-1].step, one.step)]
    later = [change for change in candidates if refusals and change.step.position > refusals[0].position]
    return later if any(weigh(change, clues).value >= 0 for change in later) else candidates


def _related(candidates: list[Change], clues: Clues) -> list[Change]:
    """The change that bears most on the error, and those that do so for a reason of their own."""
    weights = {change: weigh(change, clues).rank for change in reversed(candidates)}
    related: list[Change] = []
    explained: set[str] = set()
    for change in sorted(weights, key=lambda change: -weights[change]):
        if (weigh(change, clues).value if related else weights[change]) < BEARS_ON:
            continue
        adds_a_reason = change.is_evident and (clues.explains(change) - explained or clues.is_suggested(change.call))
        if not related or adds_a_reason or weights[change] >= _SHARE_OF_BEST * weights[related[0]]:
            related.append(change)
            explained |= clues.explains(change)
    return related


def _is_last_resort(change: Change, clues: Clues) -> bool:
    """An unfamiliar command that printed something may still have acted, if it is a script of the project's."""
    return not housekeeping(change, clues).verdict and any("/" in word for word in change.call.launcher[-1:])


def _standing(changes: list[Change]) -> list[Change]:
    """Without the changes that a later one undid or made again."""
    standing: list[Change] = []
    for change in changes:
        call = change.call
        undone = [
            earlier
            for earlier in standing
            if _UNDOES.match(call.text) and earlier.call.writes and set(earlier.call.writes) <= set(call.operands)
        ]
        rewritten = [earlier for earlier in standing if earlier.call.text == call.text or _rewrites(call, earlier.call)]
        standing = [earlier for earlier in standing if earlier not in undone and earlier not in rewritten]
        if not undone:
            standing.append(change)
    return standing


def _rewrites(call: Call, earlier: Call) -> bool:
    return call.program == "cat" and call.edit is not None and earlier.writes == call.writes
