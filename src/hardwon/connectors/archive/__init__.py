"""Pick the threads of a Slack export that are worth a look. They are history, and no advice."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile

from hardwon.connectors.archive import summary
from hardwon.connectors.archive.picking import Picker
from hardwon.connectors.evidence import Evidence
from hardwon.connectors.files import replacing
from hardwon.connectors.workspace import Workspace
from hardwon.formats.chat.channels import has_prefix
from hardwon.formats.chat.export_files import export_files
from hardwon.formats.chat.slack_export import SlackExport
from hardwon.model.fields import Shape
from hardwon.model.problems import InvalidInputError

_GENERATED = Path("scripts", "slack", "generated")


class ArchiveReport(Shape):
    conversations: int
    messages: int
    picked: dict[str, int]
    """Threads, by kind."""
    evidence_file: Path
    summary_file: Path
    stored: int | None = None
    """Messages that were new to the store, if they were sent there."""


def export_path(workspace: Workspace, given: Path | None) -> Path:
    named = workspace.variable("AIW_SLACK_EXPORT_PATH") or workspace.profile.slack_export_path
    if given or named:
        return given or workspace.root / Path(named or "").expanduser()
    raise InvalidInputError("name the export, zip or folder, or set AIW_SLACK_EXPORT_PATH")


def digest_export(workspace: Workspace, path: Path) -> ArchiveReport:
    """Write the picked threads as JSONL and as Markdown. A bad export writes neither."""
    today, kinds = datetime.now(UTC).date(), Counter[str]()
    stem = workspace.root / _GENERATED / "-".join(filter(None, [str(today), workspace.profile_name, "history"]))
    with (
        export_files(path) as files,
        TemporaryFile("w+", encoding="utf-8", newline="\n") as lines,
        TemporaryFile("w+", encoding="utf-8", newline="\n") as sections,
    ):
        picker = Picker(export := SlackExport(files))
        chosen = [one for one in export.conversations if has_prefix(one.name, workspace.channel_prefix)]
        for conversation in chosen:
            for pick in picker.picks(conversation):
                kinds[pick.draft.kind] += 1
                lines.writelines(message.line() for message in pick.messages)
                sections.write(summary.section(pick))
        opening = summary.opening(today, picker.messages_read, len(chosen), kinds)
        for suffix, start, body in (".jsonl", "", lines), (".md", opening, sections):
            body.seek(0)
            with replacing(stem.with_suffix(suffix)) as text:
                text.write(start)
                copyfileobj(body, text)
    return ArchiveReport(
        conversations=len(chosen),
        messages=picker.messages_read,
        picked=dict(sorted(kinds.items())),
        evidence_file=stem.with_suffix(".jsonl"),
        summary_file=stem.with_suffix(".md"),
    )


def picked_messages(report: ArchiveReport) -> Iterator[Evidence]:
    with report.evidence_file.open(encoding="utf-8") as lines:
        yield from map(Evidence.model_validate_json, lines)
