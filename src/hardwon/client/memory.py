"""The whole product as one object."""

import math
import os
import threading
import time
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from hardwon.client.backend import Backend
from hardwon.model import limits
from hardwon.model.context import Context, Question
from hardwon.model.evidence import Ingest, IngestStatus, Record, parse_ingests
from hardwon.model.fields import checked_name
from hardwon.model.fixes import ErrorFilter, ErrorPage, Fix, FixFilter, FixPage, Status, WrittenFix
from hardwon.model.items import Item, ItemEdit, NewOutcome, OutcomeReceipt
from hardwon.model.problems import InvalidInputError, RateLimitedError, TooLargeError, UnavailableError
from hardwon.model.search import EntityType, Query, ResultPage
from hardwon.model.status import StoreStatus
from hardwon.settings import Settings

_LONGEST_POLL = 30.0
_FILTERS = frozenset({"tool", "source", "cursor", "since", "until"})


class Memory:
    """A service at `url`, or the store in the folder `home`. What is not given comes from the environment.

    It can be shared by threads. Every refusal is a `HardwonError` that names the cause.
    Without `learn_in_background`, an embedded store starts to learn only when a call waits for a job.
    """

    def __init__(
        self,
        url: str | None = None,
        *,
        api_key: str | None = None,
        home: str | os.PathLike[str] | None = None,
        project: str | None = None,
        tenant: str | None = None,
        learn_in_background: bool = True,
    ) -> None:
        if url and home:
            raise InvalidInputError("give `url` for a service or `home` for a folder, not both")
        settings = Settings.read(api_key=api_key, home=home and Path(home), project=project, tenant=tenant)
        self._project = settings.project
        self._opened = _connect(url or (None if home else settings.service_url), settings, learn_in_background)
        self._closed = threading.Event()

    @property
    def location(self) -> str:
        """The service's URL, or the store's folder."""
        return self._opened.location

    def ingest(
        self,
        records: Iterable[Record | Mapping[str, Any]],
        *,
        project: str | None = None,
        source: str | None = None,
        ingest_id: str | None = None,
        run_id: str | None = None,
        success: bool | None = None,
        wait: bool = True,
    ) -> IngestStatus:
        """Store one run, or with `run_id` its next part. With `wait`, return when its job has ended."""
        sent = self._fields(
            project, records=records, source=source, ingest_id=ingest_id, run_id=run_id, success=success
        )
        return self.ingest_many([Ingest.parse(sent)], wait=wait)[0]

    def ingest_many(self, ingests: Iterable[Ingest | Mapping[str, Any]], *, wait: bool = True) -> list[IngestStatus]:
        """Store several runs, all or none."""
        batch = [
            one if one.project or not self._project else Ingest.parse({**dict(one), "project": self._project})
            for one in parse_ingests([dict(one) if isinstance(one, Mapping) else one for one in ingests])
        ]
        if sum(len(one.model_dump_json(exclude_unset=True).encode()) + 1 for one in batch) >= limits.MAX_REQUEST_BYTES:
            most = limits.MAX_REQUEST_BYTES // 2**20
            raise TooLargeError(f"one call takes {most} MiB at most: split it, with one `run_id` for a run's parts")
        statuses = self._backend.submit(batch)
        if not wait:
            return statuses
        return [self.ingest_status(one.ingest_id, project=one.project, wait=math.inf) for one in statuses]

    def ingest_status(self, ingest_id: str, *, project: str | None = None, wait: float = 0) -> IngestStatus:
        """How its job stands, after waiting up to `wait` seconds for it to end."""
        deadline = time.monotonic() + wait
        while True:
            left = max(0.0, deadline - time.monotonic())
            try:
                status = self._backend.ingest_status(*self._ingest_named(ingest_id, project), min(left, _LONGEST_POLL))
            except RateLimitedError as error:
                # The records are stored by now, so a key's rate only makes the wait longer.
                if error.retry_after > left:
                    raise
                self._closed.wait(error.retry_after)
                continue
            if status.has_ended or left <= _LONGEST_POLL:
                return status

    def retry_ingest(self, ingest_id: str, *, project: str | None = None) -> IngestStatus:
        """Queue a failed job again."""
        return self._backend.retry_ingest(*self._ingest_named(ingest_id, project))

    def forget_ingest(self, ingest_id: str, *, project: str | None = None) -> None:
        """Erase its records, and whatever only they taught."""
        self._backend.erase_ingest(*self._ingest_named(ingest_id, project))

    def context(
        self,
        error: str,
        *,
        tool: str | None = None,
        command: str | None = None,
        project: str | None = None,
        widen: bool = False,
        limit: int = 3,
    ) -> Context:
        """What fixed this error, or a similar one. With the `command` that failed, the steps are fitted to it."""
        sent = self._fields(project, error=error, tool=tool, command=command, widen=widen, limit=limit)
        return self._backend.context(Question.parse(sent))

    def query(
        self,
        query: str | None = None,
        *,
        project: str | None = None,
        entity_type: EntityType | None = None,
        tool: str | None = None,
        source: str | None = None,
        since: datetime | str | None = None,
        until: datetime | str | None = None,
        limit: int = 10,
        cursor: str | None = None,
    ) -> ResultPage:
        """Search everything, by words and by meaning. Without a query, the newest come first."""
        filters = {"entity_type": entity_type, "tool": tool, "source": source, "since": since, "until": until}
        return self._backend.query(
            Query.parse(self._fields(project, query=query, limit=limit, cursor=cursor, **filters))
        )

    def fixes(
        self,
        *,
        project: str | None = None,
        tool: str | None = None,
        ingest_id: str | None = None,
        status: Status | None = None,
        limit: int = 100,
        cursor: str | None = None,
    ) -> FixPage:
        """Fixes, the active and best proved first."""
        sent = self._fields(project, tool=tool, ingest_id=ingest_id, status=status, limit=limit, cursor=cursor)
        return self._backend.fixes(FixFilter.parse(sent))

    def errors(
        self, *, project: str | None = None, solved: bool | None = None, limit: int = 100, cursor: str | None = None
    ) -> ErrorPage:
        """The errors that runs met, most frequent first."""
        return self._backend.errors(ErrorFilter.parse(self._fields(project, solved=solved, limit=limit, cursor=cursor)))

    def add_fix(
        self,
        error: str,
        steps: Iterable[str],
        *,
        tool: str | None = None,
        command: str | None = None,
        project: str | None = None,
        id: str | None = None,
    ) -> Fix:
        """Store a fix that a person wrote."""
        sent = self._fields(project, error=error, steps=steps, tool=tool, command=command, id=id)
        return self._backend.write_fix(WrittenFix.parse(sent))

    def outcome(
        self,
        memory_id: str,
        success: bool,
        *,
        quality: float | None = None,
        note: str | None = None,
        outcome_id: str | None = None,
    ) -> OutcomeReceipt:
        """Say whether a memory worked. With an `outcome_id`, saying so twice counts once."""
        sent = {"memory_id": memory_id, "success": success, "quality": quality, "note": note, "outcome_id": outcome_id}
        return self._backend.record_outcome(NewOutcome.parse(sent))

    def get(self, id: str) -> Item:
        """Any entity, with its evidence, versions, outcomes and links."""
        return self._backend.get_item(checked_name("id", id))

    def edit(self, id: str, *, steps: Iterable[str] | None = None, status: Status | None = None) -> Item:
        """Rewrite a fix's steps, approve it or retire it."""
        return self._backend.edit_item(checked_name("id", id), ItemEdit.parse({"steps": steps, "status": status}))

    def forget(self, id: str) -> None:
        """Erase a memory or a record."""
        self._backend.erase_item(checked_name("id", id))

    def status(self) -> StoreStatus:
        """What the store holds, and how the queue and the model are doing."""
        return self._backend.status()

    def close(self) -> None:
        """Embedded, this finishes the job in hand. The others stay queued in the store."""
        self._closed.set()
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def _backend(self) -> Backend:
        if self._closed.is_set():
            raise UnavailableError("this Memory is closed: open another")
        return self._opened

    def _fields(self, project: str | None, **others: object) -> dict[str, object]:
        """A blank filter is none, as it is in a URL."""
        given = {field: value for field, value in others.items() if field not in _FILTERS or value}
        return {"project": project or self._project, **given}

    def _ingest_named(self, ingest_id: str, project: str | None) -> tuple[str, str | None]:
        project = project or self._project
        return checked_name("ingest_id", ingest_id), project and checked_name("project", project)


def _connect(url: str | None, settings: Settings, learn_in_background: bool) -> Backend:
    """Each backend is imported when it is chosen, since neither is quick to load."""
    if url:
        from hardwon.client.remote import Remote

        return Remote(url, settings)
    from hardwon.client.embedded import Embedded

    return Embedded(settings, learn_in_background)
