"""Store what is new in a log. The store alone knows how far each run has come, so nothing erased comes back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from hardwon.client import Memory
from hardwon.formats.agents.runs import LoggedRun, Skipped
from hardwon.formats.files import open_values, plain_name
from hardwon.formats.recognition import read_log, recognise
from hardwon.importing.misreadings import note_reading
from hardwon.importing.omissions import Omissions
from hardwon.importing.parts import in_parts
from hardwon.importing.resuming import after
from hardwon.model.distillations import PROMPT_HEADING
from hardwon.model.evidence import Ingest, IngestStatus, NextPosition
from hardwon.repositories import project_of_log
from hardwon.settings import Settings


@dataclass(frozen=True)
class ImportOptions:
    project: str | None = None
    """Defaults to MEM_PROJECT, and then to the project of the log's repository."""
    source: str | None = None
    format: str | None = None
    omissions: Omissions = field(default_factory=Omissions)
    again: bool = False
    """Send every record, even those that were stored or erased before."""
    session: str | None = None
    """Of a database that holds many conversations, read only this one and its subagents."""
    only: str | None = None
    """Leave out the runs of every project but this."""


@dataclass(frozen=True)
class Imported:
    statuses: list[IngestStatus]
    """Empty when nothing was new."""
    skipped: Skipped


def import_log(memory: Memory, path: Path, options: ImportOptions | None = None) -> Imported:
    """Store what is new in one log file. It returns before that is learned."""
    options, skipped = options or ImportOptions(), Skipped()
    with open_values(path, str(path), options.session) as found:
        format, values = recognise(found, options.format)
        runs = list(read_log(format, values, skipped, path))
    note_reading(format, path, runs, skipped)
    parts = new_parts(memory, path, runs, options, skipped)
    return Imported([memory.ingest_many([part], wait=False)[0] for part in parts], skipped)


def new_parts(
    memory: Memory, path: Path, runs: Iterable[LoggedRun], options: ImportOptions, skipped: Skipped
) -> Iterator[Ingest]:
    """The records that the store has never held, in ingests that each fit a request."""
    chosen = options.project or Settings.read().project
    for run in runs:
        own = project_of_log(run.folder, run.remote)
        is_excluded = options.omissions.excludes(own, run.folder, str(path.absolute()))
        if is_excluded or _is_the_distillers(run):
            skipped.runs["excluded" if is_excluded else "the distiller's own"] += 1
            continue
        if options.only and own != options.only and run.folder:
            skipped.runs["of another repository than the one that joined this service"] += 1
            continue
        project, end = _place(memory, run, chosen or own, search=not chosen and run.folder is not None)
        source = options.source or f"transcript:{plain_name(path)}"
        new = [
            options.omissions.apply(record) for record in (run.records if options.again else after(run.records, end))
        ]
        for records in in_parts(new):
            place = {"project": project, "source": source, "run_id": run.run_id}
            yield Ingest.parse({**place, "records": records, "no_lessons": run.is_subagents or None})


def _is_the_distillers(run: LoggedRun) -> bool:
    """Its prompt repeats what people said, which would count as said again."""
    first = next((record for record in run.records if record.role == "user"), None)
    return first is not None and first.text.lstrip().startswith(PROMPT_HEADING)


def _place(memory: Memory, run: LoggedRun, project: str | None, *, search: bool) -> tuple[str | None, NextPosition]:
    """Where a run goes on. It stays in its first project when its checkout is deleted or gets another remote."""
    end = memory._run_end(run.run_id, project)
    for other in memory.status().projects if search and not end.next_position else ():
        if other != project and (held := memory._run_end(run.run_id, other)).next_position:
            return other, held
    return project, end
