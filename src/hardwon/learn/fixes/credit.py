"""Credit the steps that overcame an error."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, NamedTuple

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.errors.findings import read_finding
from hardwon.learn.fixes.clues import Change, Clues, is_asked_for
from hardwon.learn.fixes.conventions import answer_to
from hardwon.learn.fixes.differences import difference
from hardwon.learn.fixes.episodes import Episode
from hardwon.learn.fixes.groundwork import groundwork
from hardwon.learn.fixes.intent import Likeness, retry_of
from hardwon.learn.fixes.own_work import edits_source
from hardwon.learn.fixes.progress import Retry, meets_the_same_check
from hardwon.learn.fixes.relevance import BEARS_ON, weigh
from hardwon.learn.fixes.respelling import RESPELLING, Respelling
from hardwon.learn.rules import Rule, Table
from hardwon.learn.steps import Step
from hardwon.learn.words import terms

_MAX_CANDIDATES = 40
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
    clues: Clues
    candidates: Sequence[Change]
    changes: tuple[Change, ...] = ()
    corrected: bool = False
    """The confirming call, being changed, is part of the fix."""
    guessed: bool = False
    """Nothing ties the fix to the error, but that there was no other candidate."""
    leaves_sandbox: bool = False
    """All that it took was to run the command outside the agent's sandbox."""
    rulings: Mapping[Call, Rule[Any]] = field(default_factory=dict)
    """Why each call was credited or not."""

    @property
    def is_empty(self) -> bool:
        return not (self.changes or self.corrected or self.leaves_sandbox)


class _Turn(NamedTuple):
    """Changes are judged from the weightiest down."""

    change: Change
    chosen: Sequence[Change]
    clues: Clues


CREDIT: Table[_Turn, bool] = Table(
    "credit", False, "It weighs less than 80% of the weightiest change, and has no reason of its own."
)


def credit(episode: Episode, steps: Sequence[Step]) -> Credit | None:
    """By the closest retry that something explains."""

    def closeness(found: Credit) -> tuple[bool, bool, bool, Likeness]:
        retry = found.confirmation
        return not found.is_empty, retry.call.program == found.failure.call.program, not found.guessed, retry.likeness

    return max((_credit(episode, retry, steps) for retry in episode.confirmations), key=closeness, default=None)


def changes_between(failure: Retry, retry: Retry, steps: Sequence[Step]) -> list[Change]:
    """The calls that may have changed something, leaving out those that the failed command made too."""
    error = failure.step.failure.symptom.error if failure.step.failure else ""
    routine = {call.text for call in failure.step.calls}
    changes = [Change(step, call) for step in steps[failure.index + 1 : retry.index] for call in step.completed]
    changes += [Change(retry.step, call) for call in retry.step.calls[: retry.step.calls.index(retry.call)]]
    return [
        change
        for change in changes[-10 * _MAX_CANDIDATES :]
        if change.call.effect in (Effect.CHANGE, Effect.UNKNOWN) or is_asked_for(change.call, failure.call, error)
        if change.call.text not in routine
    ][-_MAX_CANDIDATES:]


def clues_of(episode: Episode, failure: Retry, retry: Retry, steps: Sequence[Step]) -> Clues:
    since = steps[max(episode.failures[0].index + 1, retry.index - _MAX_CANDIDATES) : retry.index]
    looks = [step for step in since if all(call.effect in (Effect.VIEW, Effect.QUERY) for call in step.calls)]
    looks = [step for step in looks if not step.failure]
    return Clues(failure.call, failure.step, episode.symptom.error, looks, "\n".join(step.remark for step in since))


def _credit(episode: Episode, retry: Retry, steps: Sequence[Step]) -> Credit:
    last = episode.failures[-1]
    # A correction is read against the failed command that it differs least from.
    compared = reversed(episode.failures[-_MAX_CANDIDATES:]) if last.call.form != "edit" else [last]
    failure = min(compared, key=lambda earlier: difference(earlier.call, retry.call).size)
    blank = Credit(retry, failure, clues_of(episode, failure, retry, steps), changes_between(last, retry, steps))
    if last.call.form == "edit":
        return replace(blank, candidates=(), corrected=not retry.failed)
    if retry.step.is_unconfined and not last.step.is_unconfined and _CONFINED.search(last.step.report.output[-20_000:]):
        return replace(blank, failure=last, leaves_sandbox=not retry.failed)
    edits = [one for one in blank.candidates if one.call.edit]
    if edits and (finding := read_finding(episode.symptom.error)):
        return replace(blank, failure=last, changes=answer_to(finding, last.step, edits, retry.step))
    earlier = [one for pair in pairwise(episode.failures[-_MAX_FAILURES:]) for one in changes_between(*pair, steps)]
    return _weighed(blank, episode, earlier)


def _weighed(blank: Credit, episode: Episode, earlier: list[Change]) -> Credit:
    retry, clues = blank.confirmation, blank.clues
    variants = {variant.call for variant in episode.confirmations if variant.likeness is Likeness.CLOSE}
    recent = _standing([change for change in blank.candidates if change.call not in variants or clues.explains(change)])
    recent = _since_the_same_check(episode, recent, clues)
    rulings: dict[Call, Rule[Any]] = {}
    ranked = sorted(recent, key=lambda change: weigh(change, clues).rank)[::-1]
    changes = _chosen(ranked, [], clues, rulings)
    corrected = guessed = False
    if retry_of(clues.failed, retry.call, clues.error).verdict < Likeness.SAME:
        rulings[retry.call] = RESPELLING.judge(Respelling(clues, retry.call, changes))
        changes, corrected = rulings[retry.call].verdict
        guessed = not changes and not clues.points_at(retry.call)
    if not changes and (guessed or not corrected):
        least = 1 if corrected else 0
        plausible = [one for one in ranked if weigh(one, clues).value >= least]
        plausible = [one for one in plausible if not corrected or _may_go_with_a_correction(one, clues)]
        if plausible and not (retry.failed and len(plausible) > 1):
            changes, guessed = _chosen(ranked, plausible[:1], clues, rulings), True
    links = groundwork(changes, retry.call if corrected else None, earlier, recent, clues)
    added = [change for change, rule in links.items() if rule.verdict]
    credited = dict.fromkeys(change for change in [*earlier, *recent] if change in changes or change in added)
    rulings |= {change.call: rule for change, rule in links.items() if change not in changes}
    return replace(blank, changes=tuple(credited), corrected=corrected, guessed=guessed, rulings=rulings)


def _chosen(
    ranked: Sequence[Change], first: list[Change], clues: Clues, rulings: dict[Call, Rule[Any]]
) -> list[Change]:
    chosen = list(first)
    for change in ranked:
        if change not in first:
            rulings[change.call] = CREDIT.judge(_Turn(change, chosen, clues))
            chosen += [change] * rulings[change.call].verdict
    return chosen


@CREDIT.rule(
    True,
    fires="kit up ✗ error: stale index → kit clean → kit update index → kit up",
    spares="kit up ✗ error: stale index → touch ready → kit update index → kit up",
)
def works_with_the_fix(turn: _Turn) -> bool:
    """Half a fix is of no use. A step was announced, shares its file or verb, or is the tool's next, with a sign."""
    call, clues, weight = turn.change.call, turn.clues, weigh(turn.change, turn.clues)
    if not turn.chosen or not turn.change.is_evident or weight.rank < 1 or call.edit or edits_source(call):
        return False
    if call.does("configures") and not weight.ties:
        return False
    best, own = turn.chosen[0], call.terms - clues.failed.terms
    if (own - best.call.terms) & clues.diagnosis & (clues.looked_into | terms(clues.output)):
        return True
    if clues.explains(turn.change) and any("/" in arg for arg in _shared(call, best.call, clues.failed)):
        return True
    follows = turn.change.step.position > best.step.position
    is_the_tools = call.program == clues.failed.program and follows
    if call.does("formats") or not (call.program == best.call.program or is_the_tools):
        return False
    if call.verb and call.args[: len(call.verb)] == call.verb and len(call.command.operands) <= len(call.verb):
        return follows or call.verb[0] in best.call.verb or weight.rank > weight.value or weight.ties > 0
    is_tied = weight.ties > 0 and " " not in "".join(call.args)
    return is_the_tools and bool(is_tied or own & terms(clues.output) or turn.change.reports_a_change)


@CREDIT.rule(
    False,
    fires="./app ✗ error: redis is down → touch ready → ./app",
    spares="./app ✗ error: redis is down → systemctl start redis → ./app",
)
def bears_too_little(turn: _Turn) -> bool:
    """It weighs less than 2. That the agent looked into it counts for the weightiest change alone."""
    weight = weigh(turn.change, turn.clues)
    return (weight.value if turn.chosen else weight.rank) < BEARS_ON


@CREDIT.rule(
    True,
    fires="./app ✗ error: redis is down → systemctl start redis → ./app",
    spares="./app ✗ error: redis is down → touch ready → ./app",
)
def bears_most(turn: _Turn) -> bool:
    """No change weighs much more."""
    rank = weigh(turn.change, turn.clues).rank
    return all(rank >= _SHARE_OF_BEST * weigh(best, turn.clues).rank for best in turn.chosen[:1])


@CREDIT.rule(
    True,
    fires="./app ✗ error: redis refused, no spool → mkdir spool → systemctl start redis → ./app",
    spares="./app ✗ error: redis refused → mkdir spool → systemctl start redis → ./app",
)
def has_a_reason_of_its_own(turn: _Turn) -> object:
    """It answers a part of the error that the weightier changes do not, or the output recommends it."""
    unexplained = turn.clues.explains(turn.change).difference(*map(turn.clues.explains, turn.chosen))
    return turn.change.is_evident and (unexplained or turn.clues.is_suggested(turn.change.call))


def _shared(one: Call, other: Call, failed: Call) -> set[str]:
    paths = [{arg.removeprefix("./") for arg in call.args} for call in (one, other, failed)]
    return paths[0] & paths[1] - paths[2]


def _since_the_same_check(episode: Episode, candidates: list[Change], clues: Clues) -> list[Change]:
    """A change after which the same check refused in other words did not help, if a later one may have."""
    refusals = [one.step for one in episode.detours if meets_the_same_check(episode.failures[-1].step, one.step)]
    later = [change for change in candidates if refusals and change.step.position > refusals[0].position]
    return later if any(weigh(change, clues).value >= 0 for change in later) else candidates


def _may_go_with_a_correction(change: Change, clues: Clues) -> bool:
    """Beside a changed command, a guess must edit settings, be the same tool's, print something or be looked into."""
    call, weight = change.call, weigh(change, clues)
    is_near = call.program == clues.failed.program or (weight.rank > weight.value and not call.does("handles_files"))
    has_a_sign = bool(call.writes or change.step.report.output.strip() or is_near)
    return change.is_evident and call.form == "shell" and not edits_source(call) and has_a_sign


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
        standing = [earlier for earlier in standing if earlier not in undone and earlier.call.text != call.text]
        if not undone:
            standing.append(change)
    return standing
