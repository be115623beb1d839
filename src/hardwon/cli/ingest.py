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
from hardwon.cli.uploads import Upload, checked_upload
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
    with (
        checked_upload(paths, project=project, source=source, ingest_id=ingest_id, run_id=run_id) as upload,
        Memory(learn_in_background=False) as memory,
        _progress() as progress,
    ):
        statuses, run_ids = _store(memory, upload, progress)
        if wait:
            statuses = [_ended(memory, one) for one in progress.track(statuses, description="Learning")]
    _report(statuses, _summary(statuses, run_ids), as_json)


def retry(
    ingest_id: Annotated[str, typer.Argument(help="As `mem status` printed it.")],
    project: Project = None,
    as_json: AsJson = False,
) -> None:
    """Learn again from an ingest whose job failed."""
    with Memory(project=project) as memory:
        status = _ended(memory, memory.retry_ingest(ingest_id))
    found = f", and found {counted(status.learned.fixes, 'fix')}" if status.status == "done" else ""
    _report([status], f"The job of {ingest_id} {'is done' if found else 'failed again'}{found}.", as_json)


def _progress() -> Progress:
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


def _store(memory: Memory, upload: Upload, progress: Progress) -> tuple[list[IngestStatus], list[str | None]]:
    """Each ingest's status, and its `run_id`."""
    statuses: list[IngestStatus] = []
    run_ids: list[str | None] = []
    task = progress.add_task("Storing", total=upload.ingests)
    try:
        for batch in upload.batches():
            statuses += memory.ingest_many(batch, wait=False)
            run_ids += [one.run_id for one in batch]
            progress.advance(task, len(batch))
    except HardwonError:
        if statuses:
            complain(f"Stored the first {len(statuses):,} of {upload.ingests:,}. Sending them again does no harm.")
        raise
    return statuses, run_ids


def _ended(memory: Memory, status: IngestStatus) -> IngestStatus:
    return status if status.has_ended else memory.ingest_status(status.ingest_id, project=status.project, wait=math.inf)


def _report(statuses: Sequence[IngestStatus], summary: str, as_json: bool) -> None:
    if as_json:
        say_json(statuses)
    else:
        say(summary)
    failed = [status for status in statuses if status.status == "failed"]
    for status in failed:
        complain(f"mem: ingest {status.ingest_id} is stored but not learned ({status.error}). See `mem retry`.")
    if failed:
        raise typer.Exit(1)


def _summary(statuses: Sequence[IngestStatus], run_ids: Sequence[str | None]) -> str:
    """What was sent twice counts once. So does a run that came in parts, each of which reports the whole's fixes."""
    runs = {(one.project, run_id or one.job_id): one for one, run_id in zip(statuses, run_ids, strict=True)}
    records = sum({status.job_id: status.records for status in statuses}.values())
    projects = ", ".join(sorted({status.project for status in statuses}))
    size = f"{counted(len(runs), 'run')} ({counted(records, 'record')})"
    if not all(status.has_ended for status in statuses):
        return f"Stored {size} in {projects}. `mem serve`, `mem worker` or the next `mem ingest` learns from them."
    return f"Stored {size} in {projects}, and found {counted(sum(one.learned.fixes for one in runs.values()), 'fix')}."
