"""Say what `mem ingest` stored and learned, or would store."""

from collections import Counter
from collections.abc import Sequence

from hardwon.cli.intake import Intake
from hardwon.cli.intake_skips import every_skip, skipped_lines
from hardwon.cli.output import counted, say, say_json
from hardwon.cli.uploads import label_of
from hardwon.cli.views import show_fix
from hardwon.formats.agents.runs import Skipped
from hardwon.model.evidence import Ingest, IngestStatus, Record
from hardwon.model.fields import Shape
from hardwon.model.procedures import procedure_content
from hardwon.redaction import redact, redact_fields

_FIXES_SHOWN = 3
_PROJECTS_NAMED = 5
_SKILLS_NAMED = 10


class _SkillPreview(Shape):
    name: str
    text: str


def say_stored(intake: Intake) -> None:
    statuses = [status for status, _ in intake.stored]
    if skills := intake.procedures:
        more = f" and {len(skills) - _SKILLS_NAMED:,} more" if len(skills) > _SKILLS_NAMED else ""
        names, projects = (one.name for one in skills[:_SKILLS_NAMED]), sorted({one.project for one in skills})
        say(f"Stored {counted(len(skills), 'skill')} in {', '.join(projects)}: {', '.join(names)}{more}.")
    if statuses:
        say(_summary(intake.stored))
    elif intake.formats:
        say(f"Nothing new in {counted(len(intake.formats), 'log' if intake.logs else 'file')}.")
    # When nothing is new, the rows were named before.
    for line in skipped_lines(intake.skipped if statuses else Skipped(runs=intake.skipped.runs), intake.passed_over):
        say(line, dim=True)


def say_best_fixes(intake: Intake) -> None:
    projects = {status.project for status, _ in intake.stored if status.learned.fixes}
    pages = (intake.memory.fixes(project=project, status="active", limit=_FIXES_SHOWN) for project in sorted(projects))
    best = sorted((fix for page in pages for fix in page.fixes), key=lambda fix: -fix.confidence)[:_FIXES_SHOWN]
    if best:
        say("\nThe best proved, of those that `mem fixes` lists (`mem explain ID` says how each was learned):\n")
    for fix in best:
        show_fix(fix)


def say_preview(intake: Intake, as_json: bool) -> None:
    if as_json:
        skills = [{"name": skill.name, "text": redact(procedure_content(skill))} for _, skill in intake.skills]
        say_json([*map(_SkillPreview.model_validate, skills), *(_redacted(ingest) for _, ingest in intake.previews)])
        return
    for path, skill in intake.skills:
        say(f"{path}: the skill {skill.name}" + (f" → {skill.project}" if skill.project else ""))
    for path, ingest in intake.previews:
        results = Counter(record.role for record in ingest.records)["tool_result"]
        size = f"{counted(len(ingest.records), 'record')}, {counted(results, 'tool result')}"
        say(f"{label_of(path)}: {size}" + (f" → {ingest.project}" if ingest.project else ""))
    for line in every_skip(intake.skipped, intake.passed_over):
        say(line, dim=True)
    records = sum(len(ingest.records) for _, ingest in intake.previews)
    skills_too = f"{counted(len(intake.skills), 'skill')} and " * bool(intake.skills)
    say(f"Would store {skills_too}{counted(records, 'record')}." + " Add --json to read them." * bool(records))


def _redacted(ingest: Ingest) -> Ingest:
    def clean(record: Record) -> Record:
        return record.model_copy(update=redact_fields({name: text for name, text in record if isinstance(text, str)}))

    return ingest.model_copy(update={"records": list(map(clean, ingest.records))})


def _summary(stored: Sequence[tuple[IngestStatus, str | None]]) -> str:
    """What was sent twice counts once. So does a run that came in parts, each of which reports the whole's fixes."""
    runs = {(one.project, run_id or one.job_id): one for one, run_id in stored}
    records = sum({one.job_id: one.records for one, _ in stored}.values())
    names = sorted({one.project for one, _ in stored})
    projects = ", ".join(names) if len(names) <= _PROJECTS_NAMED else counted(len(names), "project")
    size = f"{counted(len(runs), 'run')} ({counted(records, 'record')})"
    if not all(one.has_ended for one, _ in stored):
        return f"Stored {size} in {projects}. `mem serve`, `mem worker` or the next `mem ingest` learns from them."
    return f"Stored {size} in {projects}, and found {counted(sum(one.learned.fixes for one in runs.values()), 'fix')}."
