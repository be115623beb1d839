"""Turn one file into ingests. All of it is read and checked before any of it is stored."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from hardwon.cli.intake_histories import read_histories
from hardwon.cli.intake_traces import read_traces
from hardwon.client import Memory
from hardwon.formats.agents.runs import LoggedRun, Skipped
from hardwon.formats.files import open_values, plain_name
from hardwon.formats.recognition import OTLP, RECORDS, TEMPORAL, read_log, recognise
from hardwon.formats.transcripts import read_ingests
from hardwon.importing.logs import ImportOptions, new_parts
from hardwon.importing.parts import in_parts
from hardwon.model import limits
from hardwon.model.evidence import Ingest
from hardwon.model.problems import InvalidInputError, TooLargeError
from hardwon.model.spans import SpanCount

_BATCH_BYTES = limits.MAX_REQUEST_BYTES // 2


@dataclass
class Upload:
    """Checked ingests, kept in a spool: a pipe can be read only once, and a file may grow between two reads."""

    spool: IO[bytes]
    format: str = RECORDS
    skipped: Skipped = field(default_factory=Skipped)
    has_records: bool = False
    """New or not."""
    ingests: int = 0
    histories: list[Ingest] = field(default_factory=list)
    """In place of the spool's ingests, since one may be larger than a request."""
    runs: list[LoggedRun] = field(default_factory=list)
    """Those of a log, whole."""
    span_counts: list[SpanCount] = field(default_factory=list)
    refused_spans: Counter[str] = field(default_factory=Counter)

    def keep(self, ingest: Ingest) -> None:
        line = ingest.model_dump_json(exclude_unset=True).encode() + b"\n"
        if len(line) > limits.MAX_REQUEST_BYTES:
            most = limits.MAX_REQUEST_BYTES // 2**20
            raise TooLargeError(f"a run is over {most} MiB: split it into files, and join them with --run-id")
        self.spool.write(line)
        self.has_records = True
        self.ingests += 1

    def batches(self) -> Iterator[list[Ingest]]:
        batch: list[Ingest] = []
        size = 0
        self.spool.seek(0)
        for line in self.spool:
            if batch and (size + len(line) > _BATCH_BYTES or len(batch) == limits.MAX_INGESTS_PER_BATCH):
                yield batch
                batch, size = [], 0
            batch.append(Ingest.model_validate_json(line))
            size += len(line)
        if batch:
            yield batch


@dataclass(frozen=True)
class Uploader:
    options: ImportOptions
    overrides: dict[str, str]
    """The fields of an ingest that the command line gave. They win over those in the files."""
    has_several_files: bool

    @contextmanager
    def checked(self, memory: Memory, path: Path) -> Iterator[Upload]:
        is_stdin = str(path) == "-"
        # The source is part of a run's hash, and a file that was compressed since is the same run.
        name = "stdin" if is_stdin else plain_name(path)
        with SpooledTemporaryFile(_BATCH_BYTES) as spool:
            upload, runs = Upload(spool), []
            with open_values(sys.stdin.buffer if is_stdin else path, label_of(path)) as found:
                upload.format, values = recognise(found, self.options.format)
                if upload.format == TEMPORAL:
                    upload.histories = read_histories(values, self.overrides)
                elif upload.format == OTLP:
                    self._keep_traces(upload, path, values)
                elif upload.format == RECORDS:
                    self._keep(upload, read_ingests(values, f"transcript:{name}"))
                else:
                    runs = self._named(
                        list(read_log(upload.format, values, upload.skipped, None if is_stdin else path))
                    )
            options = replace(self.options, source=self.options.source or f"transcript:{name}")
            self._keep(upload, new_parts(memory, path, runs, options, upload.skipped))
            upload.has_records |= bool(runs)
            upload.runs = runs
            if upload.ingests > 1 and "ingest_id" in self.overrides:
                raise InvalidInputError(f"--ingest-id names one run, but the input holds {upload.ingests}")
            yield upload

    def _keep(self, upload: Upload, ingests: Iterable[Ingest]) -> None:
        for ingest in ingests:
            upload.keep(ingest.model_copy(update=self.overrides))

    def _keep_traces(self, upload: Upload, path: Path, values: Iterable[tuple[str, Any]]) -> None:
        traces = read_traces(values, self.overrides, upload.skipped)
        omissions, file = self.options.omissions, str(path.absolute())
        for run in traces.ingests():
            if omissions.excludes(run.project, file):
                upload.skipped.runs["excluded"] += 1
                continue
            kept = (omissions.apply(record).model_copy(update={"key": record.key}) for record in run.records)
            self._keep(upload, (run.model_copy(update={"records": part}) for part in in_parts(kept)))
        upload.span_counts = [one for one in traces.counts() if not omissions.excludes(one.project, file)]
        upload.refused_spans = traces.refused

    def _named(self, runs: list[LoggedRun]) -> list[LoggedRun]:
        if "run_id" not in self.overrides:
            return runs
        if len(runs) > 1 or self.has_several_files:
            raise InvalidInputError("each log is a run of its own: give --run-id with one log only")
        return [replace(run, run_id=self.overrides["run_id"]) for run in runs]


def checked_overrides(**given: str | None) -> dict[str, str]:
    """They are tried on a stand-in, so that no file is blamed for a bad option."""
    overrides = {name: value for name, value in given.items() if value}
    return Ingest.parse({"records": [{"role": "user", "text": ""}], **overrides}).model_dump(include=set(overrides))


def label_of(path: Path) -> str:
    return "standard input" if str(path) == "-" else str(path)
