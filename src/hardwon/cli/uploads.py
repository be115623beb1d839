"""Read and check all the input before any of it is stored, without holding it in memory."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from hardwon.cli.output import complain
from hardwon.formats.files import files_in, open_text
from hardwon.formats.json_values import json_values
from hardwon.formats.transcripts import read_ingests
from hardwon.model import limits
from hardwon.model.evidence import Ingest
from hardwon.model.problems import InvalidInputError, TooLargeError

_BATCH_BYTES = limits.MAX_REQUEST_BYTES // 2


class Upload:
    """Checked ingests, kept in a spool: a pipe can be read only once, and a file may grow between two reads."""

    def __init__(self, spool: IO[bytes], overrides: dict[str, str]) -> None:
        self._spool = spool
        self._overrides = overrides
        self.ingests = 0

    def add(self, path: Path) -> None:
        is_stdin = str(path) == "-"
        label = "standard input" if is_stdin else str(path)
        # The source is part of a run's hash, and a file that was compressed since is the same run.
        source = "transcript:" + ("stdin" if is_stdin else path.stem if path.suffix.lower() == ".gz" else path.name)
        before = self.ingests
        with open_text(sys.stdin.buffer if is_stdin else path, label) as text:
            for ingest in read_ingests(json_values(text), source):
                self._keep(ingest.model_copy(update=self._overrides))
        if self.ingests == before:
            complain(f"mem: {label} holds no records")

    def batches(self) -> Iterator[list[Ingest]]:
        batch: list[Ingest] = []
        size = 0
        self._spool.seek(0)
        for line in self._spool:
            if batch and (size + len(line) > _BATCH_BYTES or len(batch) == limits.MAX_INGESTS_PER_BATCH):
                yield batch
                batch, size = [], 0
            batch.append(Ingest.model_validate_json(line))
            size += len(line)
        yield batch

    def _keep(self, ingest: Ingest) -> None:
        line = ingest.model_dump_json(exclude_unset=True).encode() + b"\n"
        if len(line) > limits.MAX_REQUEST_BYTES:
            most = limits.MAX_REQUEST_BYTES // 2**20
            raise TooLargeError(f"a run is over {most} MiB: split it into files, and join them with --run-id")
        self._spool.write(line)
        self.ingests += 1


@contextmanager
def checked_upload(paths: Sequence[Path], **options: str | None) -> Iterator[Upload]:
    """`options` are the fields of an ingest that the command line gave. They win over those in the files."""
    if paths.count(Path("-")) > 1:
        raise InvalidInputError("standard input can be read only once: give - once")
    overrides = {field: value for field, value in options.items() if value}
    # On a stand-in, so that no file is blamed for a bad option.
    checked = Ingest.parse({"records": [{"role": "user", "text": ""}], **overrides})
    with SpooledTemporaryFile(_BATCH_BYTES) as spool:
        upload = Upload(spool, checked.model_dump(include=set(overrides)))
        for path in paths:
            for file in files_in(path):
                upload.add(file)
        if not upload.ingests:
            raise InvalidInputError("there is nothing to store")
        if upload.ingests > 1 and "ingest_id" in overrides:
            raise InvalidInputError(f"--ingest-id names one run, but the input holds {upload.ingests}")
        yield upload
