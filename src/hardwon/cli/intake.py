"""Take files in one by one, so that a bad one costs only itself, and keep count."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from hardwon.cli.intake_skips import not_understood
from hardwon.cli.intake_traces import span_advice
from hardwon.cli.output import complain, counted
from hardwon.cli.uploads import Upload, Uploader, label_of
from hardwon.client import Memory
from hardwon.formats.agents.registry import LOG_FORMATS
from hardwon.formats.agents.runs import Skipped
from hardwon.formats.recognition import TEMPORAL, grows
from hardwon.importing.histories import store_history
from hardwon.importing.misreadings import note_reading
from hardwon.importing.skills import is_skill_source, read_skills, store_skill
from hardwon.model.evidence import Ingest, IngestStatus
from hardwon.model.problems import (
    ConflictError,
    ForbiddenError,
    HardwonError,
    InvalidInputError,
    TooLargeError,
)
from hardwon.model.procedures import Procedure, WrittenSkill
from hardwon.network.retrying import within_rate

_BROKEN_LINES_SHOWN = 3
_ABOUT_ONE_FILE = (InvalidInputError, TooLargeError, ConflictError, ForbiddenError)


@dataclass
class Intake:
    memory: Memory
    uploader: Uploader
    dry_run: bool = False
    stored: list[tuple[IngestStatus, str | None]] = field(default_factory=list)
    """Each ingest's status, and its `run_id`."""
    previews: list[tuple[Path, Ingest]] = field(default_factory=list)
    """What a dry run would have stored."""
    formats: dict[Path, str] = field(default_factory=dict)
    """Of the files that held records."""
    skills: list[tuple[Path, WrittenSkill]] = field(default_factory=list)
    procedures: list[Procedure] = field(default_factory=list)
    """The skills as they were stored."""
    folders: dict[str, str] = field(default_factory=dict)
    """Where each logged run was started, by its `run_id`."""
    skipped: Skipped = field(default_factory=Skipped)
    passed_over: list[Path] = field(default_factory=list)
    """The files in the given folders that are no input."""
    bad_files: int = 0

    @property
    def logs(self) -> int:
        return sum(format in LOG_FORMATS for format in self.formats.values())

    def take(self, path: Path) -> None:
        take = partial(self._take_skills if is_skill_source(path) else self._take_runs, path)
        try:
            within_rate(take) if path.is_file() else take()  # a pipe cannot be read again
        except _ABOUT_ONE_FILE as error:
            label = label_of(path)
            self._refuse(str(error) if str(error).startswith((label, "--")) else f"{label}: {error}")

    def _take_skills(self, path: Path) -> None:
        project = self.uploader.overrides.get("project")
        skills = [skill.model_copy(update={"project": project or skill.project}) for skill in read_skills(path)]
        if not self.dry_run:
            self.procedures += [store_skill(self.memory, skill) for skill in skills]
        self.skills += [(path, skill) for skill in skills]

    def _take_histories(self, path: Path, histories: list[Ingest]) -> None:
        for history in histories:
            if self.dry_run:
                self.previews.append((path, history))
            else:
                self.stored += [(status, history.run_id) for status in store_history(self.memory, history)]
        self.formats[path] = TEMPORAL

    def _take_runs(self, path: Path) -> None:
        with self.uploader.checked(self.memory, path) as upload:
            if upload.histories:
                self._take_histories(path, upload.histories)
            else:
                self._store(path, upload)
                self._note(path, upload)
                self._note_spans(path, upload)

    def _note_spans(self, path: Path, upload: Upload) -> None:
        if upload.span_counts and not self.dry_run:
            self.memory._count_spans(upload.span_counts)
        for reason, spans in upload.refused_spans.items():
            complain(f"mem: {label_of(path)}: dropped {counted(spans, 'span')} {reason}")
        for advice in sorted({" ".join(span_advice(count)) for count in upload.span_counts} - {""}):
            complain(f"mem: {label_of(path)}: {advice}")

    def _refuse(self, problem: str) -> None:
        complain(f"mem: {problem}")
        self.bad_files += 1

    def _store(self, path: Path, upload: Upload) -> None:
        done = 0
        try:
            for batch in upload.batches():
                if self.dry_run:
                    self.previews += [(path, ingest) for ingest in batch]
                    continue
                statuses = self.memory.ingest_many(batch, wait=False)
                self.stored += zip(statuses, (one.run_id for one in batch), strict=True)
                done += len(batch)
        except HardwonError:
            if done:
                complain(f"Stored the first {done:,} of {upload.ingests:,}. Sending them again does no harm.")
            raise

    def _note(self, path: Path, upload: Upload) -> None:
        label, broken = label_of(path), upload.skipped.broken
        self.skipped.kinds += upload.skipped.kinds
        self.skipped.runs += upload.skipped.runs
        if upload.skipped.calls:
            complain(f"mem: {label}: {not_understood(upload.skipped)}")
        if not self.dry_run:
            note_reading(upload.format, path, upload.runs, upload.skipped)
        if upload.format in LOG_FORMATS and grows(upload.format) and not upload.has_records:
            self.passed_over.append(path)
        self.folders |= {run.run_id: run.folder for run in upload.runs if run.folder}
        if upload.has_records or grows(upload.format):
            self.formats[path] = upload.format
        else:
            complain(f"mem: {label} holds no records")
        for problem in broken[:_BROKEN_LINES_SHOWN]:
            complain(f"mem: {label}: {problem}; the line is skipped")
        if len(broken) > _BROKEN_LINES_SHOWN:
            complain(f"mem: {label}: and {counted(len(broken) - _BROKEN_LINES_SHOWN, 'more line')}")
