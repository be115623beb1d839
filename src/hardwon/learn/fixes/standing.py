"""Compute a fix from its evidence, in whatever order that arrived."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from hardwon.learn.confidence import confidence, keeps_failing
from hardwon.learn.fixes.actions import command_key, written_actions
from hardwon.learn.fixes.cautions import cautions_of
from hardwon.learn.words import is_file
from hardwon.model.fixes import Authored, FixEvidence, Origin, Standing, Status, Trial
from hardwon.model.lessons import Action, Miss, Occurrence

_MAX_DID_NOT_HELP = 5
_AUTHORS_WORD = 0.8
"""A person's writing a fix weighs a little less than seeing it work."""


def settle(evidence: FixEvidence, now: datetime, bypasses: Sequence[str]) -> Standing | None:
    authored = Authored() if evidence.authored.suggested and evidence.occurrences else evidence.authored
    origin, model = max(evidence.occurrences, key=_exemplary, default=(None, None))
    symptom = authored.symptom or (model.symptom if model else None)
    if symptom is None:
        return None
    actions = written_actions(authored.steps, symptom) if authored.steps else model.actions if model else ()
    trials = [*_trials_of_runs(evidence, actions), *evidence.outcomes]
    confirmed = [trial.at for trial in trials if trial.success]
    cautions = cautions_of(actions, symptom, len(confirmed), bypasses)
    vouched = [Trial(success=True, at=now, weight=_AUTHORS_WORD)] if authored.symptom else []
    return Standing(
        status=_status(authored, trials, is_bypass="bypass" in cautions),
        symptom=symptom,
        actions=actions,
        did_not_help=_did_not_help(evidence, actions),
        cautions=tuple(cautions),
        confidence=confidence([*trials, *vouched], now),
        successes=len(confirmed) + evidence.earlier_runs,
        failures=len(trials) - len(confirmed),
        runs=len({origin.run for origin, _ in evidence.occurrences}) + evidence.earlier_runs,
        last_confirmed=max(confirmed, default=None),
        origin=origin,
    )


def was_tried(steps: Sequence[Action], miss: Miss) -> bool:
    keys = {action.key for action in miss.actions}
    keys |= {command_key(action.text) for action in miss.actions if action.kind == "correction"}
    return bool(steps) and all(step.key in keys for step in steps)


def _exemplary(found: tuple[Origin, Occurrence]) -> tuple[float, int, str, str, int]:
    """The occurrence whose steps are shown: the best proved, and then the plainest."""
    origin, occurrence = found
    text = "\n".join(action.text for action in occurrence.actions)
    return occurrence.strength, -len(text), text, origin.ingest_id, occurrence.failed_at


def _trials_of_runs(evidence: FixEvidence, actions: Sequence[Action]) -> list[Trial]:
    """A run counts once: for the fix if it ever worked there, else against it."""
    by_run = {
        origin.run: Trial(success=False, at=miss.at) for origin, miss in evidence.misses if was_tried(actions, miss)
    }
    for origin, occurrence in sorted(evidence.occurrences, key=lambda found: (found[1].strength, found[1].at)):
        by_run[origin.run] = Trial(success=True, at=occurrence.at, weight=occurrence.strength)
    return list(by_run.values())


def _status(authored: Authored, trials: Sequence[Trial], *, is_bypass: bool) -> Status:
    if authored.status in ("proposed", "retired"):
        return authored.status
    approved_at = authored.status_at if authored.status == "active" else None
    if keeps_failing([trial for trial in trials if trial.success or approved_at is None or trial.at > approved_at]):
        return "retired"
    return "proposed" if is_bypass and not authored.status and not authored.steps else "active"


def _did_not_help(evidence: FixEvidence, actions: Sequence[Action]) -> tuple[str, ...]:
    """The commonest first, and one attempt only once, whatever files it was made on."""
    own = {command_key(action.text) for action in actions}
    counts = Counter(step for _, occurrence in evidence.occurrences for step in occurrence.did_not_help)
    distinct: dict[tuple[str, ...], str] = {}
    for step in sorted(counts, key=lambda step: (-counts[step], step)):
        distinct.setdefault(tuple(word for word in step.split() if not is_file(word)), step)
    commonest = list(distinct.values())[: 2 * _MAX_DID_NOT_HELP]
    return tuple(step for step in commonest if command_key(step) not in own)[:_MAX_DID_NOT_HELP]
