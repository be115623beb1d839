"""Open the store in this process. Whoever can read its file needs no key."""

import atexit
from collections.abc import Sequence

from hardwon.client.in_process import InProcess
from hardwon.client.upgrading import upgrade
from hardwon.model import operations
from hardwon.model.evidence import Ingest, IngestStatus
from hardwon.model.operations import Operation, Reply, Sent
from hardwon.service import Service
from hardwon.service.upkeep.keys import keyless_caller
from hardwon.settings import Settings

_LEAVE_WORK = (operations.RETRY_INGEST, operations.PUT_DOCS, operations.PUT_MESSAGES)


class Embedded(InProcess):
    """The worker starts with the first call that concerns a job, so a program that only asks runs none."""

    def __init__(self, settings: Settings, learn_in_background: bool) -> None:
        super().__init__(Service(settings), keyless_caller(settings.tenant))
        self._learn_in_background = learn_in_background
        atexit.register(self.close)
        upgrade(self._service, settings, in_background=learn_in_background)

    def call(self, operation: Operation[Sent, Reply], sent: Sent) -> Reply:
        reply = super().call(operation, sent)
        if self._learn_in_background and operation in _LEAVE_WORK:
            self._service.worker.start()
        return reply

    def submit(self, batch: Sequence[Ingest]) -> list[IngestStatus]:
        statuses = super().submit(batch)
        if self._learn_in_background:
            self._service.worker.start()
        return statuses

    def close(self) -> None:
        atexit.unregister(self.close)
        super().close()
        self._service.close()
