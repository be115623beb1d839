"""Learn all that one run teaches."""

import math
import posixpath
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from hardwon.learn.commands.call import Effect
from hardwon.learn.fixes.actions import LEAVE_THE_SANDBOX, ActionWriter, remedy_of
from hardwon.learn.fixes.cautions import looks_transient
from hardwon.learn.fixes.chains import chained
from hardwon.learn.fixes.clues import Change
from hardwon.learn.fixes.credit import Credit, changes_between, clues_of, credit
from hardwon.learn.fixes.doubts import DOUBT
from hardwon.learn.fixes.episodes import Episode, find_episodes
from hardwon.learn.fixes.housekeeping import housekeeping
from hardwon.learn.fixes.intent import Likeness
from hardwon.learn.fixes.own_work import OwnWork, changes_code
from hardwon.learn.fixes.patterns import pattern_of
from hardwon.learn.fixes.progress import Retry
from hardwon.learn.fixes.relevance import BEARS_ON, weigh
from hardwon.learn.fixes.teaching import TEACHES, Claim
from hardwon.learn.rules import Rule
from hardwon.learn.steps import Step, read_steps
from hardwon.learn.words import mentions
from hardwon.model.evidence import Record
from hardwon.model.occurrences import Action, Miss, Occurrence, RunErrors, Sighting

_MAX_DID_NOT_HELP = 5

_Error = tuple[str, str]
"""A tool and a signature."""


class Case(NamedTuple):
    """One error of a run, and what came of it."""

    episode: Episode
    misses: list[Miss]
    credit: Credit | None = None
    ruling: Rule[bool] | None = None
    """Whether it teaches. None if nothing showed the error overcome."""
    occurrence: Occurrence | None = None
    arguments: Sequence[Rule[Any]] = ()
    """Where each value came from that a tool's corrected call changed."""


def read_run(records: Sequence[Record]) -> RunErrors:
    return errors_in(read_steps(records))


def errors_in(steps: Sequence[Step]) -> RunErrors:
    return ErrorReader().read(steps)


def cases_in(steps: Sequence[Step]) -> Iterator[Case]:
    (own_work := OwnWork()).follow(steps)
    return (_case(episode, steps, own_work) for episode in find_episodes(steps))


class ErrorReader:
    """As a run grows, only the episodes that may yet change are followed again."""

    def __init__(self) -> None:
        self.open_since = 0
        """Whatever steps come, nothing changes that failed before this position."""
        self._own_work = OwnWork()
        self._steps = self._first_open = 0
        self._taken: set[int] = set()
        self._final = _Findings()
        self._sightings: dict[_Error, Sighting] = {}

    def read(self, steps: Sequence[Step]) -> RunErrors:
        """They begin with those of the last call."""
        self._own_work.follow(steps[self._steps :])
        start, self._steps = self._first_open, len(steps)
        cases = [_case(one, steps, self._own_work) for one in find_episodes(steps, start, self._taken)]
        final = list(takewhile(lambda case: case.episode.is_final(steps), cases))
        self._close(final, cases[len(final) :], steps)
        found = self._final.with_those_of(cases[len(final) :])
        self._sightings |= _sightings(steps[start:], found.passed_on_retry)
        return RunErrors.model_construct(
            sightings=tuple(one for one in self._sightings.values() if one.symptom.error or one.symptom.command),
            occurrences=chained(found.occurrences),
            misses=found.misses,
        )

    def _close(self, final: Sequence[Case], still_open: Sequence[Case], steps: Sequence[Step]) -> None:
        self._final = self._final.with_those_of(final)
        self._taken.update(failure.index for case in final for failure in case.episode.failures)
        self._first_open = still_open[0].episode.failures[0].index if still_open else len(steps)
        if steps:
            edge = steps[min(self._first_open, len(steps) - 1)].position
            # A fix that led to an open error may yet be chained with that error's fix.
            self.open_since = next((one.failed_at for one in self._final.occurrences if one.confirmed_at >= edge), edge)


class _Findings(NamedTuple):
    occurrences: tuple[Occurrence, ...] = ()
    misses: tuple[Miss, ...] = ()
    passed_on_retry: frozenset[_Error] = frozenset()

    def with_those_of(self, cases: Sequence[Case]) -> "_Findings":
        passed = (case.episode.symptom for case in cases if _passed_on_retry(case))
        return _Findings(
            (*self.occurrences, *(case.occurrence for case in cases if case.occurrence)),
            (*self.misses, *(miss for case in cases for miss in case.misses)),
            self.passed_on_retry | {(symptom.tool, symptom.signature) for symptom in passed},
        )


def _case(episode: Episode, steps: Sequence[Step], own_work: OwnWork) -> Case:
    misses = list(_misses(episode, steps))
    if not (credited := credit(episode, steps)):
        return Case(episode, misses)
    writer = _writer(episode, credited.failure, steps)
    origins = writer.origins(credited.confirmation.call) if credited.corrected else []
    claim = Claim(credited, episode.symptom, episode.failures[0].step.position, own_work, origins)
    ruling = TEACHES.judge(claim)
    found = _occurrence(episode, claim, misses, steps) if ruling.verdict else None
    return Case(episode, misses, credited, ruling, found, [one.rule for one in origins])


def _passed_on_retry(case: Case) -> bool:
    if not case.credit or not case.credit.is_empty:
        return False
    retry, calls = case.credit.confirmation, [change.call for change in case.credit.candidates]
    is_other_code = any(map(changes_code, calls))
    return retry.likeness is Likeness.SAME and not retry.failed and not is_other_code


def _sightings(steps: Sequence[Step], passed_on_retry: frozenset[_Error]) -> dict[_Error, Sighting]:
    latest = {}
    for step in steps:
        if step.failure:
            symptom = step.failure.symptom
            error = symptom.tool, symptom.signature
            latest[error] = Sighting(
                symptom=symptom, position=step.position, passed_on_retry=error in passed_on_retry, at=step.at
            )
    return latest


def _misses(episode: Episode, steps: Sequence[Step]) -> Iterator[Miss]:
    """What was tried between each two showings of the error."""
    if episode.failures[0].call.form == "edit":
        return  # an editor refuses the form of a call, whatever was done meanwhile
    for failure, again in zip(episode.failures, episode.failures[1:], strict=False):
        clues, writer = clues_of(episode, failure, again, steps), _writer(episode, failure, steps)
        changes = changes_between(failure, again, steps)
        tried = [
            writer.change(change.call)
            for change in changes
            if change.is_evident and not housekeeping(change, clues).verdict
        ]
        if again.likeness < Likeness.SAME and (correction := writer.correction(again.call)):
            tried.append(correction)
        if tried:
            symptom, step = episode.symptom, again.step
            yield Miss(
                tool=symptom.tool, signature=symptom.signature, actions=tuple(tried), position=step.position, at=step.at
            )


def _occurrence(episode: Episode, claim: Claim, misses: Sequence[Miss], steps: Sequence[Step]) -> Occurrence | None:
    credited = claim.credit
    writer, confirmation = _writer(episode, credited.failure, steps), credited.confirmation
    actions = [writer.change(change.call) for change in credited.changes]
    if credited.leaves_sandbox:
        actions.append(LEAVE_THE_SANDBOX)
    positions = {change.step.position for change in credited.changes}
    if credited.corrected:
        if not (correction := writer.correction(confirmation.call)):
            return None
        lookups = [one.lookup for one in claim.origins if one.lookup]
        actions += [*(writer.change(lookup.calls[0]) for lookup in lookups), correction]
        positions.update(lookup.position for lookup in lookups)
        positions.add(confirmation.step.position)
    positions = positions or {confirmation.step.position}
    keys = {action.key for action in actions}
    tried = [*(action for miss in misses for action in miss.actions), *_dead_ends(episode, credited, steps, writer)]
    useless = [action.text for action in tried if action.key not in keys and not action.call]
    failure, doubt = credited.failure.step.failure, DOUBT.judge(claim)
    symptom = episode.symptom.model_copy(update={"command": failure.symptom.command}) if failure else episode.symptom
    return Occurrence(
        symptom=symptom,
        actions=tuple({action.key: action for action in actions}.values()),
        remedy=remedy_of(actions),
        pattern=pattern_of(symptom, actions),
        doubt=doubt.name if doubt.verdict else "",
        is_obvious=_is_obvious(claim),
        did_not_help=tuple(dict.fromkeys(useless))[:_MAX_DID_NOT_HELP],
        failed_at=episode.failures[0].step.position,
        fixed_by=tuple(sorted(positions)),
        confirmed_at=confirmation.step.position,
        strength=_strength(episode, credited, actions, is_in_doubt=doubt.verdict),
        at=confirmation.step.at,
    )


def _is_obvious(claim: Claim) -> bool:
    """An editor says what is wrong with a call. A program may name the command, the flag to add or the one to drop."""
    clues, change = claim.credit.clues, claim.correction
    if claim.failed.form == "edit":
        return True
    is_named = change.size > 0 and all(mentions(clues.output, word) for word in change.added)
    is_suggested = all(map(clues.is_suggested, claim.calls)) and not claim.credit.leaves_sandbox
    return is_suggested and (is_named or not claim.credit.corrected)


def _dead_ends(episode: Episode, credited: Credit, steps: Sequence[Step], writer: ActionWriter) -> Iterator[Action]:
    """The attempts that met another error: changed commands, and remedies that failed themselves."""
    confirmation = credited.confirmation
    if writer.failed.form == "edit":
        return
    for retry in episode.detours:
        is_the_fix = credited.corrected and confirmation.call.program == retry.call.program != writer.failed.program
        if retry.likeness < Likeness.SAME and not is_the_fix and (correction := writer.correction(retry.call)):
            yield correction
    clues = credited.clues
    retries = {retry.index for retry in (*episode.failures, *episode.detours)}
    for index in range(episode.failures[-1].index + 1, confirmation.index):
        call = failure.call if (failure := steps[index].failure) and index not in retries else None
        is_remedy = call and call.form == "shell" and call.effect is Effect.CHANGE
        if call and is_remedy and weigh(Change(steps[index], call), clues).value >= BEARS_ON:
            yield writer.change(call)


def _writer(episode: Episode, failure: Retry, steps: Sequence[Step]) -> ActionWriter:
    folder = posixpath.normpath(posixpath.join(failure.step.cwd, failure.call.folder))
    root = folder if failure.call.folder.startswith("/") else failure.step.cwd
    return ActionWriter(failure.call, episode.symptom.error, root, steps, failure.index)


def _strength(episode: Episode, credited: Credit, actions: Sequence[Action], *, is_in_doubt: bool) -> float:
    doubts = (
        (credited.confirmation.failed, 0.8),
        (credited.confirmation.likeness is Likeness.LOOSE, 0.8),
        (len(actions) > 1, 0.7),
        (is_in_doubt, 0.6),
        (looks_transient(episode.symptom.error), 0.5),
    )
    return round(math.prod((factor for applies, factor in doubts if applies), start=1.0), 3)
