"""Write a tier's matches as a few lines that an agent can act on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from hardwon.learn.recalled import INDENT
from hardwon.learn.words import shorten
from hardwon.model.context import Candidate, Match, Seen
from hardwon.model.fixes import Origin
from hardwon.recall.fix_wording import WARNINGS, is_edited
from hardwon.recall.quoting import marked

_MAX_DID_NOT_HELP = 3
_DIGEST = re.compile("[0-9a-f]{64}")


@dataclass(frozen=True)
class Advice:
    match: Match
    candidate: Candidate


def tier_text(ranked: Sequence[Advice], seen: Seen) -> str:
    if not ranked:
        return ""
    lines = [line for number, advice in enumerate(ranked) for line in _paragraph(advice, is_first=number == 0)]
    if seen.passed_on_retry:
        lines.append(f"It also passed on a plain retry in {seen.passed_on_retry} of {seen.runs} runs.")
    return marked(lines)


def _paragraph(advice: Advice, *, is_first: bool) -> list[str]:
    match, learned = advice.match, advice.candidate.variant or advice.candidate.fix.standing
    # A tool's error names another run's customer or order.
    cited = "" if any(action.call for action in learned.actions) else f" ({shorten(match.error, 120)})"
    subject = "This error" if match.tier == 1 else f"A similar error{cited}"
    is_new = is_edited(advice.candidate.fix) and not match.successes + match.failures
    record = "given this fix, as a person edited it" if is_new else _record(match)
    heading = f"{subject if is_first or match.tier == 2 else 'It'} {'was' if is_first else 'was also'} {record}:"
    lines = [heading, *(INDENT + line for step in match.steps for line in step.splitlines())]
    if match.adapted:
        lines.append("Adapted to your error and command; untried in this form.")
    elif any(action.kind == "correction" for action in learned.actions) and learned.symptom.command:
        lines.append(f"In place of: {shorten(learned.symptom.command, 160)}")
    lines += [WARNINGS[caution] for caution in match.cautions]
    if match.did_not_help and is_first:
        lines.append(
            "Did not help: " + "; ".join(shorten(step, 100) for step in match.did_not_help[:_MAX_DID_NOT_HELP])
        )
    return [*lines, _provenance(advice.candidate)]


def _record(match: Match) -> str:
    trials = match.successes + match.failures
    if not trials:
        return "given this fix, which no run has confirmed yet"
    return f"fixed {match.successes} {'time' if match.successes == 1 else 'times'} of {trials} by"


def _provenance(candidate: Candidate) -> str:
    fix, standing = candidate.fix, candidate.fix.standing
    written = f"From chat: {shorten(fix.authored.citation, 400)}" if fix.authored.citation else "Written by hand"
    facts = [f"Learned in {_run_named(standing.origin)}" if standing.origin and standing.runs else written]
    if candidate.foreign:
        facts[0] += f" in project {fix.project}"
    if standing.last_confirmed:
        facts.append(f"last worked {standing.last_confirmed:%Y-%m-%d}")
    return "; ".join([*facts, f"id {fix.id}"])


def _run_named(origin: Origin) -> str:
    """An id that is only the content's hash tells a reader nothing."""
    source = shorten(origin.source or "", 60)
    if _DIGEST.fullmatch(origin.ingest_id):
        return source or f"run {origin.ingest_id[:12]}…"
    return f"run {shorten(origin.ingest_id, 72)}" + (f" ({source})" if source else "")
