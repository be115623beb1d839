"""Take files in one by one, so that a bad one costs only itself, and keep count."""

import time
from dataclasses import dataclass, field
from pathlib import Path

from hardwon.cli.output import complain, counted
from hardwon.cli.uploads import Upload, Uploader, label_of
from hardwon.client import Memory
from hardwon.formats.recognition import Format
from hardwon.model.evidence import Ingest, IngestStatus
from hardwon.model.problems import (
    ConflictError,
    ForbiddenError,
    HardwonError,
    InvalidInputError,
    RateLimitedError,
    TooLargeError,
)

_BROKEN_LINES_SHOWN = 3
_MOST_WAITS = 5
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
    formats: dict[Path, Format] = field(default_factory=dict)
    """Of the files that held records."""
    skipped_rows: int = 0
    bad_files: int = 0

    @property
    def logs(self) -> int:
        return sum(format is not Format.RECORDS for format in self.formats.values())

    def take(self, path: Path) -> None:
        # A key's rate is waited out, unless the input is a pipe, which cannot be read again.
        for waits_left in reversed(range(_MOST_WAITS + 1 if path.is_file() else 1)):
            try:
                with self.uploader.checked(self.memory, path) as upload:
                    self._store(path, upload)
                    self._note(path, upload)
            except RateLimitedError as error:
                if not waits_left:
                    raise
                time.sleep(error.retry_after)
                continue
            except _ABOUT_ONE_FILE as error:
                label = label_of(path)
                self._refuse(str(error) if str(error).startswith((label, "--")) else f"{label}: {error}")
            return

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
        self.skipped_rows += upload.skipped.rows
        if upload.has_records or upload.format in (Format.CLAUDE_CODE, Format.CODEX):
            self.formats[path] = upload.format
        else:
            complain(f"mem: {label} holds no records")
        for problem in broken[:_BROKEN_LINES_SHOWN]:
            complain(f"mem: {label}: {problem}; the line is skipped")
        if len(broken) > _BROKEN_LINES_SHOWN:
            complain(f"mem: {label}: and {counted(len(broken) - _BROKEN_LINES_SHOWN, 'more line')}")
