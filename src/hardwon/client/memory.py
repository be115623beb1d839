"""The whole product as one object."""

import math
import os
import threading
import time
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from pydantic import SecretStr

from hardwon.client.backend import Backend
from hardwon.model import limits
from hardwon.model import operations as op
from hardwon.model.context import Context
from hardwon.model.evidence import Ingest, IngestNamed, IngestStatus, Record, parse_ingests
from hardwon.model.fields import ProjectNamed
from hardwon.model.fixes import ErrorPage, Fix, FixPage, Status
from hardwon.model.items import Item, NewOutcome, OutcomeReceipt
from hardwon.model.operations import Operation, Reply, Sent
from hardwon.model.problems import InvalidInputError, RateLimitedError, TooLargeError, UnavailableError
from hardwon.model.search import EntityType, ResultPage
from hardwon.model.status import StoreStatus
from hardwon.settings import Settings

_LONGEST_POLL = 30.0
_FILTERS = frozenset({"tool", "source", "cursor", "since", "until"})


class Memory:
    """The service or PostgreSQL database at `url`, or the store in the folder `home`.

    What is not given comes from the environment.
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
        if home:
            settings = settings.model_copy(update={"database_url": None, "service_url": None})
        elif url and url.strip().lower().startswith("postgres"):
            settings = settings.model_copy(update={"database_url": SecretStr(url), "service_url": None})
        elif url:
            settings = settings.model_copy(update={"service_url": url})
        self._opened = _connect(settings, learn_in_background)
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
        named = IngestNamed.parse(self._fields(project, ingest_id=ingest_id))
        deadline = time.monotonic() + wait
        while True:
            left = max(0.0, deadline - time.monotonic())
            try:
                status = self._backend.ingest_status(named, min(left, _LONGEST_POLL))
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
        return self._call(op.RETRY_INGEST, project, ingest_id=ingest_id)

    def forget_ingest(self, ingest_id: str, *, project: str | None = None) -> None:
        """Erase its records, and whatever only they taught."""
        self._call(op.ERASE_INGEST, project, ingest_id=ingest_id)

    def next_position(self, run_id: str, *, project: str | None = None) -> int:
        """The position after the last that a growing run ever held, erased or not."""
        return self._call(op.NEXT_POSITION, project, run_id=run_id).next_position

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
        return self._call(op.CONTEXT, project, error=error, tool=tool, command=command, widen=widen, limit=limit)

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
        return self._call(op.QUERY, project, query=query, limit=limit, cursor=cursor, **filters)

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
        return self._call(
            op.LIST_FIXES, project, tool=tool, ingest_id=ingest_id, status=status, limit=limit, cursor=cursor
        )

    def errors(
        self, *, project: str | None = None, solved: bool | None = None, limit: int = 100, cursor: str | None = None
    ) -> ErrorPage:
        """The errors that runs met, most frequent first."""
        return self._call(op.LIST_ERRORS, project, solved=solved, limit=limit, cursor=cursor)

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
        return self._call(op.WRITE_FIX, project, error=error, steps=steps, tool=tool, command=command, id=id)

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
        return self._backend.call(op.RECORD_OUTCOME, NewOutcome.parse(sent))

    def get(self, id: str) -> Item:
        """Any entity, with its evidence, versions, outcomes and links."""
        return self._call(op.GET_ITEM, id=id)

    def edit(self, id: str, *, steps: Iterable[str] | None = None, status: Status | None = None) -> Item:
        """Rewrite a fix's steps, approve it or retire it."""
        return self._call(op.EDIT_ITEM, id=id, steps=steps, status=status)

    def forget(self, id: str) -> None:
        """Erase a memory or a record."""
        self._call(op.ERASE_ITEM, id=id)

    def forget_project(self, project: str) -> None:
        """Erase all that a project holds."""
        self._backend.call(op.ERASE_PROJECT, ProjectNamed.parse({"project": project}))

    def status(self) -> StoreStatus:
        """What the store holds, and how the queue and the model are doing."""
        return self._call(op.STATUS)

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

    def _call(self, operation: Operation[Sent, Reply], project: str | None = None, /, **fields: object) -> Reply:
        sent = self._fields(project, **fields) if "project" in operation.sent.model_fields else fields
        return self._backend.call(operation, operation.sent.parse(sent))


def _connect(settings: Settings, learn_in_background: bool) -> Backend:
    """Each backend is imported when it is chosen, since neither is quick to load."""
    if settings.service_url:
        from hardwon.client.remote import Remote

        return Remote(settings.service_url, settings)
    from hardwon.client.embedded import Embedded

    return Embedded(settings, learn_in_background)
