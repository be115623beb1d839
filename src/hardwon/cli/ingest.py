"""Commands that put runs in."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from hardwon.cli.options import AsJson, Project
from hardwon.cli.output import complain, counted, say, say_json
from hardwon.cli.uploads import Upload
from hardwon.client import Memory
from hardwon.model.evidence import IngestStatus
from hardwon.model.problems import HardwonError


def ingest(
    paths: Annotated[list[Path], typer.Argument(help="JSON or JSONL files, gzipped or not, folders, or - for stdin.")],
    project: Project = None,
    source: Annotated[str | None, typer.Option(help="Where the runs came from, such as transcript:ci.")] = None,
    ingest_id: Annotated[str | None, typer.Option(help="A name for the one run. Defaults to its hash.")] = None,
    run_id: Annotated[str | None, typer.Option(help="Add the records to this growing run.")] = None,
    wait: Annotated[bool, typer.Option(help="Return only when the runs are learned.")] = True,
    as_json: AsJson = False,
) -> None:
    """Store transcripts and learn from them."""
    with Upload(paths, {"project": project, "source": source, "ingest_id": ingest_id, "run_id": run_id}) as upload:
        upload.check()
        with Memory() as memory, _progress() as progress:
            statuses = _store(memory, upload, progress)
            if wait:
                statuses = [_ended(memory, one) for one in progress.track(statuses, description="Learning")]
    _report(statuses, as_json)


def retry(ingest_id: str, project: Project = None, as_json: AsJson = False) -> None:
    """Learn again from an ingest whose job failed."""
    with Memory(project=project) as memory:
        status = _ended(memory, memory.retry_ingest(ingest_id))
    _report([status], as_json)


def _progress() -> Progress:
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


def _store(memory: Memory, upload: Upload, progress: Progress) -> list[IngestStatus]:
    statuses: list[IngestStatus] = []
    task = progress.add_task("Storing", total=upload.runs)
    try:
        for batch in upload.batches():
            statuses += memory.ingest_many(batch, wait=False)
            progress.advance(task, len(batch))
    except HardwonError:
        if statuses:
            complain(f"The first {counted(len(statuses), 'run')} are stored. Sending them again does no harm.")
        raise
    return statuses


def _ended(memory: Memory, status: IngestStatus) -> IngestStatus:
    return status if status.has_ended else memory.ingest_status(status.ingest_id, project=status.project, wait=math.inf)


def _report(statuses: Sequence[IngestStatus], as_json: bool) -> None:
    if as_json:
        say_json(statuses)
    else:
        say(_summary(list({status.job_id: status for status in statuses}.values())))
    failed = [status for status in statuses if status.status == "failed"]
    for status in failed:
        complain(f"mem: ingest {status.ingest_id} is stored but not learned ({status.error}). See `mem retry`.")
    if failed:
        raise typer.Exit(1)


def _summary(statuses: Sequence[IngestStatus]) -> str:
    projects = ", ".join(sorted({status.project for status in statuses}))
    size = f"{counted(len(statuses), 'run')} ({counted(sum(status.records for status in statuses), 'record')})"
    if not all(status.has_ended for status in statuses):
        return f"Stored {size} in {projects}. `mem serve`, `mem worker` or the next `mem ingest` learns from them."
    return f"Stored {size} in {projects}, and found {counted(sum(one.learned.fixes for one in statuses), 'fix')}."
