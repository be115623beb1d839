"""Read and check all the input before any of it is stored, without holding it in memory."""

import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from hardwon.formats.files import files_in, open_text
from hardwon.formats.json_values import json_values
from hardwon.formats.transcripts import read_ingests
from hardwon.model import limits
from hardwon.model.evidence import Ingest
from hardwon.model.problems import InvalidInputError

_BATCH_BYTES = limits.MAX_REQUEST_BYTES // 2


@dataclass(frozen=True)
class _Input:
    path: Path
    label: str
    source: str


class Upload:
    def __init__(self, paths: Sequence[Path], overrides: dict[str, str | None]) -> None:
        self._spool = tempfile.TemporaryDirectory(prefix="hardwon-")
        self._overrides = {field: value for field, value in overrides.items() if value is not None}
        self._paths = paths
        self._inputs: list[_Input] = []
        self.runs = 0

    def __enter__(self) -> "Upload":
        return self

    def __exit__(self, *_: object) -> None:
        self._spool.cleanup()

    def check(self) -> None:
        self._inputs = [self._input(file) for path in self._paths for file in files_in(path)]
        self.runs = sum(1 for _ in self._ingests())
        if not self.runs:
            raise InvalidInputError(f"{', '.join(one.label for one in self._inputs)}: no records were found")
        if self.runs > 1 and "ingest_id" in self._overrides:
            raise InvalidInputError(f"--ingest-id names one run, but the input holds {self.runs}")

    def batches(self) -> Iterator[list[Ingest]]:
        batch: list[Ingest] = []
        size = 0
        for ingest in self._ingests():
            own_size = len(ingest.model_dump_json(exclude_unset=True).encode())
            if batch and (size + own_size > _BATCH_BYTES or len(batch) == limits.MAX_INGESTS_PER_BATCH):
                yield batch
                batch, size = [], 0
            batch.append(ingest)
            size += own_size
        yield batch

    def _input(self, path: Path) -> _Input:
        if str(path) == "-":
            return self._spooled(sys.stdin.buffer, "standard input")
        if path.is_fifo():
            with path.open("rb") as pipe:
                return self._spooled(pipe, str(path))
        return _Input(path, str(path), f"transcript:{path.name}")

    def _spooled(self, pipe: BinaryIO, label: str) -> _Input:
        """A pipe can be read only once, so it is copied."""
        with tempfile.NamedTemporaryFile(dir=self._spool.name, delete=False) as copy:
            shutil.copyfileobj(pipe, copy)
        return _Input(Path(copy.name), label, "transcript:stdin")

    def _ingests(self) -> Iterator[Ingest]:
        for one in self._inputs:
            with open_text(one.path, one.label) as text:
                for ingest in read_ingests(json_values(text), one.source):
                    yield Ingest.parse(dict(ingest) | self._overrides)
