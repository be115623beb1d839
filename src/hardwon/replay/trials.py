"""Ask about a run's request and failures, and hold each answer against what the run went on to do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from hardwon.client import Memory
from hardwon.learn.advice.fit import fit
from hardwon.learn.cases import errors_in
from hardwon.learn.fixes.actions import command_key, written_actions
from hardwon.learn.steps import Step, command_and_output, read_steps
from hardwon.learn.trust import RECURRING
from hardwon.learn.words import shorten
from hardwon.model.evidence import Ingest, Record
from hardwon.model.fields import Shape
from hardwon.model.fixes import Caution
from hardwon.model.occurrences import Occurrence
from hardwon.service.gate import admit

_TASK_LENGTH = 1500


class Trial(Shape):
    """The first time that a run met an error."""

    known_runs: int
    """How many the memory had learned by then."""
    run: str
    command: str
    error: str
    tier: int | None
    advice: list[str]
    cautions: list[Caution]
    text: str
    """The answer as the agent would have been shown it."""
    did: list[str]
    """What the run fixed it with, if it did."""
    agrees: bool
    steps_saved: int
    """With advice that agrees and says more than the error: the steps that the run spent on finding the fix."""
    recurs: bool
    """Three earlier runs had overcome it in the way that this one did."""
    was_foretold: bool
    """The run's brief or the standing advice had named its fix."""


class Briefing(Shape):
    """What was volunteered for a run's first request."""

    known_runs: int
    run: str
    task: str
    text: str


@dataclass
class Examiner:
    memory: Memory
    known_runs: int = 0
    _overcome: Counter[tuple[str | None, str]] = field(default_factory=Counter)
    _unlearned: list[tuple[str | None, str]] = field(default_factory=list)

    def examine(self, sent: Ingest) -> tuple[Briefing | None, list[Trial]]:
        ingest = admit(sent)
        records = [record.model_copy(update={"source_position": at}) for at, record in enumerate(ingest.records)]
        task = next((record.text for record in records if record.role == "user"), None)
        briefs = [self.memory.brief(one, project=ingest.project) for one in dict.fromkeys([task, None])]
        told = {entry.id for brief in briefs for entry in brief.fixes}
        briefing = task and Briefing(
            known_runs=self.known_runs, run=_name(ingest), task=shorten(task, _TASK_LENGTH), text=briefs[0].text
        )
        return briefing or None, list(self._trials(ingest, records, told))

    def learn(self, ingests: Iterator[Ingest]) -> None:
        for ingest in ingests:
            self.memory.ingest_many([ingest])
            self.known_runs += 1
        self._overcome.update(set(self._unlearned))
        self._unlearned.clear()

    def _trials(self, ingest: Ingest, records: Sequence[Record], told: set[str]) -> Iterator[Trial]:
        steps, met = read_steps(records), set()
        fixed = {found.symptom.signature: found for found in reversed(errors_in(steps).occurrences)}
        for step in steps:
            command, output = command_and_output(records[step.position])
            if not step.failure or not output.strip() or step.failure.symptom.signature in met:
                continue
            symptom, tool = step.failure.symptom, records[step.position].tool
            met.add(symptom.signature)
            fix = fixed.get(symptom.signature)
            way = ingest.project, (fix.pattern or symptom.signature + fix.remedy) if fix else ""
            recurs = self._overcome[way] >= RECURRING
            self._unlearned += [way] if fix and fix.actions[0].kind != "instruction" else []
            answer = self.memory.context(output, command=command, tool=tool, project=ingest.project, why=recurs)
            best = next(iter(answer.matches), None)
            agrees = bool(best and fix and _agrees(best.steps, fix))
            yield Trial(
                known_runs=self.known_runs,
                run=_name(ingest),
                command=symptom.command,
                error=symptom.error,
                tier=best.tier if best else None,
                advice=best.steps if best else [],
                cautions=best.cautions if best else [],
                text=answer.tier_1 or answer.tier_2,
                did=[action.text for action in fix.actions] if fix else [],
                agrees=agrees,
                steps_saved=_search_for(fix, steps) if fix and agrees and not fix.is_obvious else 0,
                recurs=recurs,
                was_foretold=not told.isdisjoint(
                    [*(one.id for one in answer.matches), *(one.id for one in answer.withheld or ())]
                ),
            )


def _name(ingest: Ingest) -> str:
    return ingest.run_id or ingest.ingest_id or ingest.source or ""


def _agrees(advice: Sequence[str], fix: Occurrence) -> bool:
    """The run took every step of the advice, or the advice holds all that the run did."""
    as_told = fit(fix.symptom, fix.symptom, fix.actions, None).fit if any(one.call for one in fix.actions) else None
    if as_told and as_told.steps == tuple(advice):  # both leave the same values open
        return True
    done = [{action.key, command_key(action.text), action.text} for action in fix.actions]
    told = [{action.key, command_key(action.text), action.text} for action in written_actions(advice, fix.symptom)]
    return bool(told) and any(
        all(any(step & other for other in others) for step in some) for some, others in ((told, done), (done, told))
    )


def _search_for(fix: Occurrence, steps: Sequence[Step]) -> int:
    """The steps before the fix began, up to the first edit: that is other work, which the run had to do anyway."""
    between = [step for step in steps if fix.failed_at < step.position < min(fix.fixed_by)]
    return next((count for count, step in enumerate(between) if any(call.edit for call in step.calls)), len(between))
