"""How fixes, errors, results and items read in a terminal."""

from textwrap import indent

from hardwon.cli.output import counted, say
from hardwon.model.fixes import Fix, KnownError
from hardwon.model.items import Item
from hardwon.model.search import Result

_INDENT = "    "
_LINE_LENGTH = 160
_LINES_OF_A_RESULT = 3


def show_fix(fix: Fix) -> None:
    trials = fix.successes + fix.failures
    record = f"worked {fix.successes} of {trials}" if trials else "untried"
    status = "" if fix.status == "active" else fix.status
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


def show_result(result: Result) -> None:
    _heading(result.id, result.project, result.tool, f"{result.timestamp:%Y-%m-%d %H:%M}", result.source)
    say(_clipped(result.title), bold=True)
    lines = [line for line in result.content.splitlines() if line.strip() and line.strip() != result.title]
    for line in lines[:_LINES_OF_A_RESULT]:
        say(_INDENT + _clipped(line))
    say()


def show_item(item: Item) -> None:
    if item.fix:
        show_fix(item.fix)
        _show_history(item, item.fix)
    if record := item.record:
        exit_code = "" if record.exit_code is None else f"exit code {record.exit_code}"
        _heading(item.id, item.project, record.role, f"{item.timestamp:%Y-%m-%d %H:%M}", exit_code, item.source)
        if record.command:
            say(f"$ {record.command}", bold=True)
        say(record.text.rstrip() + "\n")
        say(f"Position {item.source_position} of ingest {item.ingest_id}")
    _section("Rival fixes" if item.fix else "It taught", item.links)


def _show_history(item: Item, fix: Fix) -> None:
    _section("Failed command", [fix.command] if fix.command else [])
    runs = [
        f"{one.ingest_id}: failed at {one.failed_at}, fixed by {one.fixed_by}, confirmed at {one.confirmed_at}"
        for one in fix.occurrences
    ]
    _section("Learned in", runs)
    _section("Evidence", [" ".join(item.evidence)] if item.evidence else [])
    outcomes = [
        f"{one.timestamp:%Y-%m-%d} {'worked' if one.success else 'failed'} {one.note or ''}".rstrip()
        for one in item.outcomes
    ]
    _section("Outcomes", outcomes)
    versions = [
        f"{one.version}. {one.timestamp:%Y-%m-%d} {one.status}: {'; '.join(one.steps)}" for one in item.versions
    ]
    _section("Versions", versions if len(versions) > 1 else [])


def _heading(*facts: str | None) -> None:
    say(" · ".join(" ".join(fact.split()) for fact in facts if fact), dim=True)


def _section(title: str, lines: list[str]) -> None:
    if lines:
        say(f"{title}:\n" + indent("\n".join(lines), _INDENT))


def _clipped(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LINE_LENGTH else line[: _LINE_LENGTH - 1] + "…"
