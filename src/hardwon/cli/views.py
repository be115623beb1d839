"""How memories, errors, results and items read in a terminal."""

from collections.abc import Sequence
from textwrap import indent

from hardwon.cli.output import counted, say
from hardwon.model.entities import Entity, Status
from hardwon.model.fixes import Fix, KnownError
from hardwon.model.items import Item, Version
from hardwon.model.procedures import Procedure, SkillSummary, step_line
from hardwon.model.review import guard_in_words
from hardwon.model.search import Result

_INDENT = "    "
_LINE_LENGTH = 160
_LINES_OF_A_RESULT = 3


def show_fix(fix: Fix) -> None:
    trials = fix.successes + fix.failures
    record = f"worked {fix.successes} of {trials}" if trials else "untried"
    status = _unless_active(fix.status) or ("withheld: one log is not enough" if fix.is_in_doubt else "")
    _heading(fix.id, fix.project, fix.tool, record, f"confidence {fix.confidence:.2f}", status, *fix.cautions)
    say(fix.error or fix.command, bold=True)
    for step in fix.steps:
        say(indent(step, _INDENT))
    for attempt in fix.did_not_help:
        say(f"{_INDENT}# did not help: {_clipped(attempt)}", dim=True)
    say()


def show_error(error: KnownError) -> None:
    retries = f"passed on retry in {error.passed_on_retry}" if error.passed_on_retry else ""
    last = f"last {error.last_seen:%Y-%m-%d}"
    _heading(counted(error.runs, "run"), error.project, error.tool, retries, last, error.fix_id or "no fix")
    say(error.error + "\n")


def show_skill_summary(skill: SkillSummary) -> None:
    say(skill.name, bold=True)
    say(_INDENT + _clipped(skill.description))
    uses = [counted(number, noun) for number, noun in ((skill.runs, "run"), (skill.invocation_count, "use")) if number]
    record = f"{', '.join(uses)}, {skill.success_rate:.0%} worked" if uses else "untried"
    say(_INDENT + " · ".join([skill.id, skill.project, record, _volunteered(skill)]) + "\n", dim=True)


def _volunteered(skill: SkillSummary | Procedure) -> str:
    return "volunteered" if skill.is_volunteered else "not volunteered"


def show_procedure(procedure: Procedure) -> None:
    tried = procedure.execution_count
    record = f"worked {round(procedure.success_rate * tried)} of {tried}" if tried else "untried"
    origin = "learned" if procedure.is_learned else f"version {procedure.version}"
    trust = f"confidence {procedure.confidence:.2f}"
    standing = _unless_active(procedure.status) or _volunteered(procedure)
    _heading(procedure.id, procedure.project, procedure.type, origin, record, trust, standing)
    say(procedure.name, bold=True)
    say(procedure.goal + "\n")
    _section("When to use", [procedure.trigger])
    _section("Needs", [*procedure.prerequisites, *procedure.skills_required])
    _section("Steps", [_marked(f"{at}. ", step_line(step)) for at, step in enumerate(procedure.steps, start=1)])
    _section("Outcome", [procedure.outcome])
    _section("Take care", [_marked("- ", line) for line in procedure.precautions])
    _section("Examples", [_marked("- ", line) for line in procedure.examples])
    _section("Instructions", [procedure.instructions])


def show_result(result: Result) -> None:
    _entity_heading(result)
    say(_clipped(result.title), bold=True)
    content = result.content.partition("\nConcluded: ")[2] if result.entity_type == "work" else result.content
    lines = [line for line in content.splitlines() if line.strip() and line.strip() != result.title]
    for line in lines[:_LINES_OF_A_RESULT]:
        say(_INDENT + _clipped(line))
    say()


def show_item(item: Item) -> None:
    if item.fix:
        show_fix(item.fix)
        _show_runs(item.fix)
    elif item.procedure:
        show_procedure(item.procedure)
    elif item.work:
        _entity_heading(item)
        say(item.content + "\n")
    elif record := item.record:
        exit_code = "" if record.exit_code is None else f"exit code {record.exit_code}"
        _heading(item.id, item.project, record.role, f"{item.timestamp:%Y-%m-%d %H:%M}", exit_code, item.source)
        if record.command:
            say(f"$ {record.command}", bold=True)
        say(record.text.rstrip() + "\n")
        say(f"Position {item.source_position} of ingest {item.ingest_id}")
    else:
        _show_text(item)
    _section("Needs review", [item.needs_review])
    _show_history(item)
    _section("Rival fixes" if item.fix else "It taught" if item.record else "Related", item.links)


def _show_text(item: Item) -> None:
    """A note, a decision, a message or a doc."""
    _entity_heading(item)
    if not repeats_title(item):
        say(item.title, bold=True)
    say(item.content.rstrip() + "\n")
    facts = {
        "Context": item.context if item.context and item.context not in item.content else None,
        "Category": item.category,
        "Their words": item.quote and f"“{item.quote}”",
        "Said": counted(item.times_said, "time") if item.times_said else None,
        "Already in": item.already_in,
        "Guard" if item.status == "active" else "Guard, once it is active": item.guard and guard_in_words(item.guard),
        "Proposed guard": item.proposed_guard and guard_in_words(item.proposed_guard),
        "Path": item.path,
        "Commit": item.commit,
        "From": item.username,
        "Channel": item.channel,
        "Link": item.url,
        "Supersedes": item.supersedes,
        "Superseded by": item.superseded_by,
    }
    for label, fact in facts.items():
        if fact:
            say(f"{label}: {' '.join(fact.split())}")


def repeats_title(note: Entity) -> bool:
    return note.content.startswith(note.title.rstrip("… "))


def _show_runs(fix: Fix) -> None:
    _section("Failed command", [fix.command] if fix.command else [])
    runs = [
        f"{one.ingest_id}: failed at {one.failed_at}, fixed by {one.fixed_by}, confirmed at {one.confirmed_at}"
        for one in fix.occurrences
    ]
    _section("Learned in", runs)


def _show_history(item: Item) -> None:
    _section("Evidence", [" ".join(item.evidence)] if item.evidence else [])
    outcomes = [
        f"{one.timestamp:%Y-%m-%d} {'worked' if one.success else 'failed'} {one.note or ''}".rstrip()
        for one in item.outcomes
    ]
    _section("Outcomes", outcomes)
    versions = [f"{one.version}. {one.timestamp:%Y-%m-%d} {one.status}: {_summary(item, one)}" for one in item.versions]
    _section("Versions", versions if len(versions) > 1 else [])


def _summary(item: Item, version: Version) -> str:
    return "; ".join(version.steps) if item.fix else _clipped(version.content.replace("\n", "; ")) or "erased"


def _entity_heading(entity: Entity) -> None:
    trust = None if entity.confidence is None else f"confidence {entity.confidence:.2f}"
    facts = entity.tool, entity.name, f"{entity.timestamp:%Y-%m-%d %H:%M}", entity.source, trust
    _heading(entity.id, entity.project, entity.entity_type, *facts, _unless_active(entity.status))


def _unless_active(status: Status) -> str:
    return "" if status == "active" else status


def _marked(mark: str, text: str) -> str:
    return mark + indent(text, " " * len(mark)).lstrip()


def _heading(*facts: str | None) -> None:
    say(" · ".join(" ".join(fact.split()) for fact in facts if fact), dim=True)


def _section(title: str, lines: Sequence[str | None]) -> None:
    if text := "\n".join(filter(None, lines)):
        say(f"{title}:\n" + indent(text, _INDENT))


def _clipped(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LINE_LENGTH else line[: _LINE_LENGTH - 1] + "…"
