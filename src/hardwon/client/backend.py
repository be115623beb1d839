"""What a `Memory` needs of the place that holds its data."""

from collections.abc import Sequence
from typing import Protocol

from hardwon.model.evidence import Ingest, IngestNamed, IngestStatus
from hardwon.model.operations import Operation, Reply, Sent


class Backend(Protocol):
    location: str

    def call(self, operation: Operation[Sent, Reply], sent: Sent) -> Reply: ...
    def submit(self, batch: Sequence[Ingest]) -> list[IngestStatus]: ...
    def ingest_status(self, ingest: IngestNamed, wait: float) -> IngestStatus: ...
    def start_learning(self) -> None: ...
    def close(self) -> None: ...
