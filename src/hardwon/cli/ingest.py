"""Commands that put runs in."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from time import sleep
from typing import Annotated

import typer

from hardwon.cli.here import joined_project, warn_if_astray
from hardwon.cli.intake import Intake
from hardwon.cli.intake_commits import ingest_commits
from hardwon.cli.intake_docs import ingest_docs
from hardwon.cli.intake_lessons import LessonUpkeep
from hardwon.cli.intake_reports import say_best_fixes, say_preview, say_stored
from hardwon.cli.options import AllowErasure, AsJson, Project
from hardwon.cli.output import complain, counted, say, say_json
from hardwon.cli.progress import progress_bars
from hardwon.cli.uploads import Uploader, checked_overrides
from hardwon.cli.watching import Watcher
from hardwon.client import Memory
from hardwon.client.learning_ahead import learning_ahead
from hardwon.formats.files import files_in, passed_over
from hardwon.formats.recognition import format_names, grows
from hardwon.importing import ImportOptions, Omissions
from hardwon.importing.commits import is_commit_source
from hardwon.importing.docs import is_doc_source
from hardwon.importing.skills import skill_sources
from hardwon.model.evidence import IngestStatus
from hardwon.model.problems import InvalidInputError, RateLimitedError, UnavailableError

_WATCH_SECONDS = 2.0
_FORMATS = ", ".join(format_names())


def ingest(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Transcripts, logs, histories, skills, folders of them, or - for stdin.")
    ] = None,
    project: Project = None,
    format: Annotated[
        str | None, typer.Option(help=f"One of {_FORMATS}. Defaults to what each file looks like.")
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(help="Leave this project, folder or file out of logs. A glob; repeat it.")
    ] = None,
    keep_file_bodies: Annotated[
        bool, typer.Option("--keep-file-bodies", help="Also store the text of files that an agent read.")
    ] = False,
    again: Annotated[bool, typer.Option("--again", help="Send all of each log, even what was erased.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Keep following the logs, until Ctrl-C.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would be stored, and store nothing.")] = False,
    source: Annotated[
        str | None,
        typer.Option(
            help="Where the runs came from, such as transcript:ci. Or what to read: docs in git:URL or doc:FOLDER, "
            "or a repository's history in commits:FOLDER."
        ),
    ] = None,
    ingest_id: Annotated[str | None, typer.Option(help="A name for the one run. Defaults to its hash.")] = None,
    run_id: Annotated[str | None, typer.Option(help="Add the records to this growing run.")] = None,
    wait: Annotated[bool, typer.Option(help="Return only when the runs are learned.")] = True,
    allow_erasure: AllowErasure = False,
    as_json: AsJson = False,
) -> None:
    """Store transcripts, agents' logs, Temporal histories, skills, commits or reference docs, and learn from them."""
    if allow_erasure and (paths or not is_doc_source(source)):
        raise typer.BadParameter("--allow-erasure is for reference docs: no other input erases anything")
    if not paths:
        if not source or not (is_doc_source(source) or is_commit_source(source)):
            raise typer.BadParameter(
                "give a PATH, or --source git:URL or --source doc:FOLDER for reference docs, "
                "or --source commits:FOLDER for a repository's history"
            )
        if format or exclude or keep_file_bodies or again or watch or ingest_id or run_id:
            raise typer.BadParameter("commits and reference docs take only --project, --dry-run and --json")
        if is_commit_source(source):
            ingest_commits(source, project, dry_run, as_json)
        else:
            ingest_docs(source, project, dry_run, as_json, allow_erasure)
        return
    if source and is_commit_source(source):
        raise typer.BadParameter("--source commits:FOLDER names the repository itself, and takes no PATH")
    if format and format not in format_names():
        raise typer.BadParameter(f"{format!r} is not one of {_FORMATS}", param_hint="--format")
    if watch and (dry_run or again or ingest_id or Path("-") in paths):
        raise typer.BadParameter("--watch does not go with --dry-run, --again, --ingest-id or standard input")
    if paths.count(Path("-")) > 1:
        raise InvalidInputError("standard input can be read only once: give - once")
    overrides = checked_overrides(project=project, source=source, ingest_id=ingest_id, run_id=run_id)
    options = ImportOptions(project, source, format, Omissions(keep_file_bodies, tuple(exclude or ())), again)
    options = options if project else replace(options, only=joined_project())
    if watch:
        are_several = len(paths) > 1 or paths[0].is_dir()
        _watch(paths, Uploader(options, overrides, are_several), wait, as_json)
        return
    files = [file for path in paths for file in _inputs_in(path)]
    if ingest_id and len(files) > 1:
        raise InvalidInputError(f"--ingest-id names one run, but the input holds {len(files)}")
    with Memory(learn_in_background=False) as memory:
        intake, lessons = Intake(memory, Uploader(options, overrides, len(files) > 1), dry_run), LessonUpkeep(project)
        resources = {file.parent for file in files if file.suffix.lower() == ".md"}
        intake.passed_over = [file for file in passed_over(paths, files) if resources.isdisjoint(file.parents)]
        _take(intake, lessons, files, wait)
        if not intake.formats and not intake.skills:
            if not intake.bad_files:
                raise InvalidInputError("there is nothing to store")
        elif dry_run:
            say_preview(intake, as_json)
        else:
            _say(intake, as_json)
            for stored_in in {one.project for one in intake.procedures} | {one.project for one, _ in intake.stored}:
                warn_if_astray(None if intake.logs else stored_in, project or memory.project)
            if intake.logs and not as_json:
                say_best_fixes(intake)
            if not as_json:
                lessons.say_waiting(intake)
    if _name_failed_jobs([status for status, _ in intake.stored]) or intake.bad_files:
        raise typer.Exit(1)


def retry(
    ingest_id: Annotated[str, typer.Argument(help="As `mem status` printed it.")],
    project: Project = None,
    as_json: AsJson = False,
) -> None:
    """Learn again from an ingest whose job failed."""
    with Memory(project=project) as memory:
        status = _ended(memory, memory.retry_ingest(ingest_id))
    if as_json:
        say_json([status])
    elif status.status == "done":
        say(f"The job of {ingest_id} is done, and found {counted(status.learned.fixes, 'fix')}.")
    else:
        say(f"The job of {ingest_id} failed again.")
    if _name_failed_jobs([status]):
        raise typer.Exit(1)


def _inputs_in(path: Path) -> list[Path]:
    """The JSON files in a skill's own folder are its resources, and no runs."""
    skills = skill_sources(path) if path.is_dir() else []
    try:
        runs = files_in(path)
    except InvalidInputError as error:
        if not skills:
            raise InvalidInputError(f"{error}, and no skill. For reference docs, use --source doc:{path}") from None
        runs = []
    own_folders = {skill.parent for skill in skills if skill.suffix.lower() == ".md"}
    return [*skills, *(file for file in runs if own_folders.isdisjoint(file.parents))]


def _watch(paths: Sequence[Path], uploader: Uploader, wait: bool, as_json: bool) -> None:
    if missing := [path for path in paths if not path.exists()]:
        raise InvalidInputError(f"{missing[0]}: No such file or directory")
    watcher, lessons = Watcher(paths), LessonUpkeep(uploader.options.project)
    with Memory(learn_in_background=False) as memory, suppress(KeyboardInterrupt):
        complain("Watching for new records. Press Ctrl-C to stop.")
        while True:
            intake, files = Intake(memory, uploader), watcher.changed()
            try:
                _take(intake, lessons, files, wait)
            except (UnavailableError, RateLimitedError) as error:
                complain(f"mem: {error}; trying again")
                watcher.look_again(files)
            if "run_id" not in uploader.overrides:
                watcher.finish(file for file, format in intake.formats.items() if not grows(format))
            if intake.stored:
                _say(intake, as_json)
                _name_failed_jobs([status for status, _ in intake.stored])
            if not as_json:
                lessons.say_waiting(intake)
            sleep(_WATCH_SECONDS)


def _take(intake: Intake, lessons: LessonUpkeep, files: Sequence[Path], wait: bool) -> None:
    if not files:
        return
    with progress_bars() as progress:
        with learning_ahead(files if wait and not intake.dry_run else ()):
            for file in progress.track(files, description="Reading"):
                intake.take(file)
        lessons.share_instructions(intake)
        if wait:
            learning = progress.track(intake.stored, description="Learning")
            intake.stored = [(_ended(intake.memory, status), run_id) for status, run_id in learning]


def _ended(memory: Memory, status: IngestStatus) -> IngestStatus:
    return status if status.has_ended else memory.ingest_status(status.ingest_id, project=status.project, wait=math.inf)


def _say(intake: Intake, as_json: bool) -> None:
    if as_json:
        say_json([*intake.procedures, *(status for status, _ in intake.stored)])
    else:
        say_stored(intake)


def _name_failed_jobs(statuses: Sequence[IngestStatus]) -> bool:
    failed = [status for status in statuses if status.status == "failed"]
    for status in failed:
        complain(f"mem: ingest {status.ingest_id} is stored but not learned ({status.error}). See `mem retry`.")
    return bool(failed)
