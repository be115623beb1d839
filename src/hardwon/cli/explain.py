"""Show which rules gave the learner's verdicts."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from textwrap import indent
from typing import Annotated

import typer

from hardwon.cli.options import AsJson, Project
from hardwon.cli.output import complain, say, say_json
from hardwon.client import Memory
from hardwon.model.explanations import ExplainedFailure, Reason, Withheld

_INDENT = " " * 8


def explain(
    ingest_id: Annotated[str, typer.Argument(help="An ingest's id, or a fix's for the failure that last taught it.")],
    project: Project = None,
    as_json: AsJson = False,
) -> None:
    """Show what was learned from each failure of a run, and by which rules."""
    with Memory(project=project) as memory:
        explanation = memory.explain(ingest_id)
    if as_json:
        say_json(explanation)
    elif not explanation.failures:
        complain("No command of this run failed.")
    else:
        for failure in explanation.failures:
            _show_failure(failure)
        _show_rules(
            reason
            for failure in explanation.failures
            for reasons in ([failure.failed_by], *(step.reasons for step in failure.steps), failure.reasons)
            for reason in reasons
        )


def show_withheld(withheld: Sequence[Withheld]) -> None:
    say("\nWithheld:" if withheld else "\nNo fix was withheld.", bold=True)
    for one in withheld:
        say(f"  {one.id}: {one.error.partition(chr(10))[0]}")
        say(indent("\n".join(one.steps), " " * 6))
        for reason in one.reasons:
            say(f"    {reason.rule} ({reason.place}): {reason.why}", dim=True)


def _show_failure(failure: ExplainedFailure) -> None:
    say(f"{failure.position:>6}  {failure.command}", bold=True)
    say(indent(failure.error, _INDENT))
    _show_verdict("failed", [failure.failed_by])
    for _, alike in groupby(failure.steps, key=lambda step: (step.verdict, step.reasons)):
        steps = list(alike)
        for step in steps:
            say(f"{step.position:>6}  {step.command}")
        _show_verdict(steps[0].verdict, steps[0].reasons)
    say(f"    =>  {failure.verdict}{_names(failure.reasons)}", bold=True)
    say(indent("\n".join([*failure.fix, *([f"id {failure.fix_id}"] if failure.fix_id else []), ""]), _INDENT))


def _show_verdict(verdict: str, reasons: Sequence[Reason]) -> None:
    say(f"{_INDENT}  {verdict}{_names(reasons)}", dim=True)


def _names(reasons: Sequence[Reason]) -> str:
    return f" [{', '.join(reason.rule for reason in reasons)}]" if reasons else ""


def _show_rules(reasons: Iterable[Reason]) -> None:
    say("Rules", bold=True)
    for reason in {reason.rule: reason for reason in reasons}.values():
        say(f"  {reason.rule} ({reason.place})")
        say(f"      {reason.why}", dim=True)
