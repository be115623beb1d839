"""Compute a fix from its evidence, in whatever order that arrived."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from hardwon.learn.confidence import confidence, keeps_failing, vouched
from hardwon.learn.fixes.actions import command_key, remedy_of, written_actions
from hardwon.learn.fixes.cautions import cautions_of
from hardwon.learn.fixes.patterns import names_in, pattern_of
from hardwon.learn.trust import independent
from hardwon.learn.words import is_file
from hardwon.model.fixes import Authored, FixEvidence, Origin, Standing, Status, Trial
from hardwon.model.occurrences import Action, Miss, Occurrence, Symptom

_MAX_DID_NOT_HELP = 5

_Worked = Sequence[tuple[Origin, Occurrence]]


def settle(evidence: FixEvidence, now: datetime, bypasses: Sequence[str]) -> Standing | None:
    authored = Authored() if evidence.authored.suggested and evidence.occurrences else evidence.authored
    origin, model = _exemplar(evidence.occurrences)
    symptom = authored.symptom or (model.symptom if model else None)
    if symptom is None:
        return None
    actions = written_actions(authored.steps, symptom) if authored.steps else model.actions if model else ()
    # Runs that took other steps than a person wrote say nothing of those.
    worked = [found for found in evidence.occurrences if not authored.steps or _took(found[1], actions, symptom)]
    earlier_runs = evidence.earlier_runs if len(worked) == len(evidence.occurrences) else 0
    of_runs = _trials_of_runs(worked, [found for found in evidence.misses if was_tried(actions, found[1])])
    trials = [*of_runs, *evidence.outcomes]
    confirmed = [trial.at for trial in trials if trial.success]
    cautions = cautions_of(actions, symptom, len(confirmed), bypasses)
    is_obvious = model is not None and model.is_obvious and not authored.steps
    # An editor's refusal says what to do, so the same from here would add nothing.
    is_idle = is_obvious and not authored.status and actions[0].kind == "instruction"
    errors = {one.symptom.error for _, one in worked}
    return Standing(
        status="retired" if is_idle else _status(authored, trials, is_bypass="bypass" in cautions),
        symptom=symptom,
        actions=actions,
        did_not_help=() if any(action.quotes for action in actions) else _did_not_help(worked, actions),
        cautions=tuple(cautions),
        confidence=confidence(
            [*trials, *([vouched(now)] if authored.symptom or (authored.steps and not worked) else [])], now
        ),
        successes=len(confirmed) + earlier_runs,
        failures=len(trials) - len(confirmed),
        runs=sum(trial.success for trial in of_runs) + earlier_runs,
        runs_met=len(independent(origin for origin, _ in evidence.occurrences)) + evidence.earlier_runs,
        is_demonstrated=any(origin.is_demonstration for origin, _ in worked),
        doubt=model.doubt if model and not authored.steps else "",
        is_obvious=is_obvious,
        varies=tuple(name for name in names_in(symptom, actions) if any(name not in error for error in errors)),
        last_confirmed=max(confirmed, default=None),
        origin=origin,
    )


def was_tried(steps: Sequence[Action], miss: Miss) -> bool:
    keys = {action.key for action in miss.actions}
    keys |= {command_key(action.text) for action in miss.actions if action.kind == "correction" or action.call}
    return bool(steps) and all(step.key in keys for step in steps)


def _exemplar(found: _Worked) -> tuple[Origin, Occurrence] | tuple[None, None]:
    """The occurrence whose steps are shown: of the commonest error, the best proved, and then the plainest."""
    counts = Counter(occurrence.symptom.signature for _, occurrence in found)

    def merit(pair: tuple[Origin, Occurrence]) -> tuple[int, bool, float, int, str, str, int]:
        origin, one = pair
        text = "\n".join(action.text for action in one.actions)
        return (
            counts[one.symptom.signature],
            not one.doubt,
            one.strength,
            -len(text),
            text,
            origin.ingest_id,
            one.failed_at,
        )

    return max(found, key=merit) if found else (None, None)


def _took(occurrence: Occurrence, actions: Sequence[Action], symptom: Symptom) -> bool:
    return (
        occurrence.remedy == remedy_of(actions)
        or [one.text for one in occurrence.actions] == [one.text for one in actions]
        or "" != occurrence.pattern == pattern_of(symptom, actions)
    )


def _trials_of_runs(worked: _Worked, in_vain: Sequence[tuple[Origin, Miss]]) -> list[Trial]:
    """A conversation counts once, with its forks and subagents: for the fix if it ever worked there, else against."""
    trials = [(origin, Trial(success=False, at=miss.at)) for origin, miss in in_vain]
    trials += [(origin, Trial(success=True, at=one.at, weight=one.strength)) for origin, one in worked]
    group_of = {run: min(runs) for runs in independent(origin for origin, _ in trials) for run in runs}
    trials.sort(key=lambda pair: (pair[1].success, pair[1].weight, pair[1].at))
    return list({group_of[origin.run]: trial for origin, trial in trials}.values())


def _status(authored: Authored, trials: Sequence[Trial], *, is_bypass: bool) -> Status:
    if authored.status in ("proposed", "retired"):
        return authored.status
    approved_at = authored.status_at if authored.status == "active" else None
    if keeps_failing([trial for trial in trials if trial.success or approved_at is None or trial.at > approved_at]):
        return "retired"
    return "proposed" if is_bypass and not authored.status and not authored.steps else "active"


def _did_not_help(worked: _Worked, actions: Sequence[Action]) -> tuple[str, ...]:
    """The commonest first, and one attempt only once, whatever files it was made on."""
    own = {command_key(action.text) for action in actions}
    counts = Counter(step for _, occurrence in worked for step in occurrence.did_not_help)
    distinct: dict[tuple[str, ...], str] = {}
    for step in sorted(counts, key=lambda step: (-counts[step], step)):
        distinct.setdefault(tuple(word for word in step.split() if not is_file(word)), step)
    commonest = list(distinct.values())[: 2 * _MAX_DID_NOT_HELP]
    return tuple(step for step in commonest if command_key(step) not in own)[:_MAX_DID_NOT_HELP]
