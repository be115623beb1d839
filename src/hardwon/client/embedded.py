"""Open the store in this process. Whoever can read its file needs no key."""

import atexit
import threading
import time
from collections.abc import Sequence

from hardwon.model import operations
from hardwon.model.evidence import Ingest, IngestNamed, IngestStatus
from hardwon.model.operations import Operation, Reply, Sent
from hardwon.service import Service
from hardwon.service.ingests import pauses_until
from hardwon.service.keys import keyless_caller
from hardwon.settings import Settings


class Embedded:
    """The worker starts with the first call that concerns a job, so a program that only asks runs none."""

    def __init__(self, settings: Settings, learn_in_background: bool) -> None:
        self._caller = keyless_caller(settings.tenant)
        self._service = Service(settings)
        self.location = self._service.location
        self._learn_in_background = learn_in_background
        self._closed = threading.Event()
        atexit.register(self.close)

    def call(self, operation: Operation[Sent, Reply], sent: Sent) -> Reply:
        reply = self._service.call(operation, self._caller, sent)
        if self._learn_in_background and operation is operations.RETRY_INGEST:
            self._service.worker.start()
        return reply

    def submit(self, batch: Sequence[Ingest]) -> list[IngestStatus]:
        statuses = self._service.ingests.submit(self._caller, batch)
        if self._learn_in_background:
            self._service.worker.start()
        return statuses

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

    def close(self) -> None:
        atexit.unregister(self.close)
        self._closed.set()
        self._service.close()
