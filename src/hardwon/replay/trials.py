"""Ask about a run's failures, and hold each answer against what the run went on to do."""

from collections.abc import Iterator, Sequence

from hardwon.client import Memory
from hardwon.learn import read_run
from hardwon.learn.fixes.actions import command_key, written_actions
from hardwon.learn.steps import command_and_output, read_steps
from hardwon.model.evidence import Ingest
from hardwon.model.fields import Shape
from hardwon.model.fixes import Caution
from hardwon.model.lessons import Occurrence
from hardwon.service.gate import admit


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
    did: list[str]
    """What the run fixed it with, if it did."""
    agrees: bool
    steps_saved: int
    """With advice that agrees: the run's steps between the failure and its confirmation that were not the fix."""


def trials_of(memory: Memory, sent: Ingest, known_runs: int) -> Iterator[Trial]:
    ingest = admit(sent)
    records = [record.model_copy(update={"source_position": at}) for at, record in enumerate(ingest.records)]
    steps, met = read_steps(records), set()
    fixed = {found.symptom.signature: found for found in reversed(read_run(records).occurrences)}
    numbers = {step.position: number for number, step in enumerate(steps)}
    for step in steps:
        command, output = command_and_output(records[step.position])
        if not step.failure or not output.strip() or step.failure.symptom.signature in met:
            continue
        symptom = step.failure.symptom
        met.add(symptom.signature)
        answer = memory.context(output, command=command, tool=records[step.position].tool, project=ingest.project)
        best, fix = next(iter(answer.matches), None), fixed.get(symptom.signature)
        agrees = bool(best and fix and _agrees(best.steps, fix))
        yield Trial(
            known_runs=known_runs,
            run=ingest.run_id or ingest.ingest_id or ingest.source or "",
            command=symptom.command,
            error=symptom.error,
            tier=best.tier if best else None,
            advice=best.steps if best else [],
            cautions=best.cautions if best else [],
            did=[action.text for action in fix.actions] if fix else [],
            agrees=agrees,
            steps_saved=_detour(fix, numbers) if fix and agrees else 0,
        )


def _agrees(advice: Sequence[str], fix: Occurrence) -> bool:
    """The run took every step of the advice, or the advice holds all that the run did."""
    done = [{action.key, command_key(action.text), action.text} for action in fix.actions]
    told = [{action.key, command_key(action.text), action.text} for action in written_actions(advice, fix.symptom)]
    return bool(told) and any(
        all(any(step & other for other in others) for step in some) for some, others in ((told, done), (done, told))
    )


def _detour(fix: Occurrence, numbers: dict[int, int]) -> int:
    between = numbers[fix.confirmed_at] - numbers[fix.failed_at] - 1
    return max(0, between - len(set(fix.fixed_by) - {fix.confirmed_at}))
