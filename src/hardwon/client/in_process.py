"""Make a caller's calls on a service in this process."""

import threading
import time
from collections.abc import Sequence

from hardwon.model.access import Caller
from hardwon.model.evidence import Ingest, IngestNamed, IngestStatus
from hardwon.model.operations import Operation, Reply, Sent
from hardwon.service import Service
from hardwon.service.evidence.ingests import pauses_until


class InProcess:
    def __init__(self, service: Service, caller: Caller) -> None:
        self.location = service.database.location
        self._service = service
        self._caller = caller
        self._closed = threading.Event()

    def call(self, operation: Operation[Sent, Reply], sent: Sent) -> Reply:
        return self._service.call(operation, self._caller, sent)

    def submit(self, batch: Sequence[Ingest]) -> list[IngestStatus]:
        return self._service.ingests.submit(self._caller, batch)

    def ingest_status(self, ingest: IngestNamed, wait: float) -> IngestStatus:
        status = self._service.ingests.status(self._caller, ingest.ingest_id, ingest.project)
        for pause in pauses_until(time.monotonic() + wait):
            if status.has_ended:
                break
            self._service.worker.start()
            if self._closed.wait(pause):
                break
            status = self._service.ingests.status(self._caller, ingest.ingest_id, status.project)
        return status

    def start_learning(self) -> None:
        self._service.worker.start()

    def close(self) -> None:
        self._closed.set()
