"""Open the store in this process. Whoever can read its file needs no key."""

import atexit
import threading
import time
from collections.abc import Sequence

from hardwon.model.context import Context, Question
from hardwon.model.evidence import Ingest, IngestStatus
from hardwon.model.fixes import ErrorFilter, ErrorPage, Fix, FixFilter, FixPage, WrittenFix
from hardwon.model.items import Item, ItemEdit, NewOutcome, OutcomeReceipt
from hardwon.model.search import Query, ResultPage
from hardwon.model.status import StoreStatus
from hardwon.service import Service
from hardwon.service.ingests import pauses_until
from hardwon.service.keys import keyless_caller
from hardwon.settings import Settings


class Embedded:
    """The worker starts with the first call that concerns a job, so a program that only asks runs none."""

    def __init__(self, settings: Settings, learn_in_background: bool) -> None:
        self.location = str(settings.home)
        self._caller = keyless_caller(settings.tenant)
        self._service = Service(settings)
        self._learn_in_background = learn_in_background
        self._closed = threading.Event()
        atexit.register(self.close)

    def submit(self, batch: Sequence[Ingest]) -> list[IngestStatus]:
        statuses = self._service.ingests.submit(self._caller, batch)
        if self._learn_in_background:
            self._service.worker.start()
        return statuses

    def ingest_status(self, ingest_id: str, project: str | None, wait: float) -> IngestStatus:
        status = self._service.ingests.status(self._caller, ingest_id, project)
        for pause in pauses_until(time.monotonic() + wait):
            if status.has_ended:
                break
            self._service.worker.start()
            if self._closed.wait(pause):
                break
            status = self._service.ingests.status(self._caller, ingest_id, status.project)
        return status

    def retry_ingest(self, ingest_id: str, project: str | None) -> IngestStatus:
        status = self._service.ingests.retry(self._caller, ingest_id, project)
        if self._learn_in_background:
            self._service.worker.start()
        return status

    def erase_ingest(self, ingest_id: str, project: str | None) -> None:
        self._service.eraser.erase_ingest(self._caller, ingest_id, project)

    def context(self, question: Question) -> Context:
        return self._service.answers.answer(self._caller, question)

    def query(self, query: Query) -> ResultPage:
        return self._service.search.query(self._caller, query)

    def fixes(self, wanted: FixFilter) -> FixPage:
        return self._service.fixes.list(self._caller, wanted)

    def errors(self, wanted: ErrorFilter) -> ErrorPage:
        return self._service.fixes.errors(self._caller, wanted)

    def write_fix(self, fix: WrittenFix) -> Fix:
        return self._service.fixes.write(self._caller, fix)

    def record_outcome(self, outcome: NewOutcome) -> OutcomeReceipt:
        return self._service.outcomes.record(self._caller, outcome)

    def get_item(self, id: str) -> Item:
        return self._service.items.get(self._caller, id)

    def edit_item(self, id: str, edit: ItemEdit) -> Item:
        return self._service.items.edit(self._caller, id, edit)

    def erase_item(self, id: str) -> None:
        self._service.eraser.erase_item(self._caller, id)

    def status(self) -> StoreStatus:
        return self._service.health.status(self._caller)

    def close(self) -> None:
        atexit.unregister(self.close)
        self._closed.set()
        self._service.close()
