"""Tell, for each failure of a run, what the rules made of the steps that followed it."""

from collections.abc import Iterator, Sequence
from typing import Any

from hardwon.learn.cases import Case, cases_in
from hardwon.learn.commands.call import Call
from hardwon.learn.fixes.episodes import PATIENCE
from hardwon.learn.fixes.intent import retry_of
from hardwon.learn.fixes.relevance import weigh
from hardwon.learn.rules import Rule, rule_named
from hardwon.learn.steps import Step, read_steps
from hardwon.learn.words import shorten
from hardwon.model.evidence import Record
from hardwon.model.explanations import ExplainedFailure, ExplainedStep

_COMMAND_LENGTH = 200


def explain(records: Sequence[Record]) -> Iterator[ExplainedFailure]:
    steps = read_steps(records)
    for case in cases_in(steps):
        first, found = case.episode.failures[0], case.occurrence
        end = case.credit.confirmation.index if case.credit else case.episode.failures[-1].index + PATIENCE
        verdict = "a fix" if found else "no fix" if case.ruling else "no fix: no step shows the error overcome"
        doubt = rule_named(found.doubt) if found else None
        yield ExplainedFailure(
            position=first.step.position,
            command=_shown(first.call),
            error=case.episode.symptom.error,
            failed_by=first.step.ending.reason,
            steps=[one for step in steps[first.index + 1 : end + 1] for one in _steps(case, step)],
            verdict="a fix, withheld while only one agent's log speaks for it" if doubt else verdict,
            reasons=[rule.reason for rule in (case.ruling, doubt) if rule],
            fix=[action.text for action in found.actions] if found else [],
        )


def _steps(case: Case, step: Step) -> Iterator[ExplainedStep]:
    for call in step.calls:
        verdict, rules = _verdict(case, step, call)
        reasons = [rule.reason for rule in rules if rule]
        yield ExplainedStep(position=step.position, command=_shown(call), verdict=verdict, reasons=reasons)


def _verdict(case: Case, step: Step, call: Call) -> tuple[str, list[Rule[Any] | None]]:
    episode, credit = case.episode, case.credit
    failed = credit.failure.call if credit else episode.failures[0].call
    likeness, ruling = retry_of(failed, call, episode.symptom.error), credit.rulings.get(call) if credit else None
    if credit and step is credit.confirmation.step and call is credit.confirmation.call:
        progress = episode.progress.get(credit.confirmation.index)
        rules = [likeness, step.ending, progress, ruling, *{rule.name: rule for rule in case.arguments}.values()]
        return "confirms, and is a fix" if credit.corrected else "confirms", rules
    for retry in (*episode.failures, *episode.detours):
        if retry.step is step and retry.call is call:
            verdict = "another error" if retry in episode.detours else "the same error"
            return verdict, [likeness, step.ending, episode.progress.get(retry.index)]
    for change in (*credit.changes, *credit.candidates) if credit else ():
        if credit and change.step is step and change.call is call:
            weight = weigh(change, credit.clues)
            verdict = "no credit" if change not in credit.changes else "a guess" if credit.guessed else "credited"
            return f"{verdict}, weighs {weight.rank:.1f}", [ruling, *weight.rules]
    if case.occurrence and step.position in case.occurrence.fixed_by and call.form == "api":
        return "credited for a value", [next((rule for rule in case.arguments if rule.verdict == "looked up"), None)]
    return (
        ("failed", [step.ending]) if step.failure else ("another retry" if likeness.verdict else "no retry", [likeness])
    )


def _shown(call: Call) -> str:
    return shorten(f"edit {call.edit.path}" if call.edit and call.form == "edit" else call.line, _COMMAND_LENGTH)
