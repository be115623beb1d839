"""The calls that store and erase what happened, and what the docs say."""

import math
import time
from collections.abc import Iterable, Mapping
from typing import Any

from hardwon.client.connection import Connection
from hardwon.formats.agents.messages import records_of_messages
from hardwon.model import limits
from hardwon.model import operations as op
from hardwon.model.chat import Message
from hardwon.model.docs import Doc, DocPage
from hardwon.model.evidence import Ingest, IngestNamed, IngestStatus, NextPosition, Record, parse_ingests
from hardwon.model.fields import Changes
from hardwon.model.problems import RateLimitedError, TooLargeError
from hardwon.model.spans import SpanCount

_LONGEST_POLL = 30.0


class EvidenceCalls(Connection):
    def ingest(
        self,
        records: Iterable[Record | Mapping[str, Any]],
        *,
        project: str | None = None,
        source: str | None = None,
        ingest_id: str | None = None,
        run_id: str | None = None,
        success: bool | None = None,
        workflow: str | None = None,
        no_lessons: bool = False,
        wait: bool = True,
    ) -> IngestStatus:
        """Store one run, or with `run_id` its next part. With `wait`, return when its job has ended.

        `records` may also be a list of OpenAI or Anthropic messages.
        """
        listed = list(records) if isinstance(records, Iterable) and not isinstance(records, str | Mapping) else None
        records = records if listed is None else records_of_messages(listed) or listed
        sent = self._fields(
            project,
            records=records,
            source=source,
            ingest_id=ingest_id,
            run_id=run_id,
            success=success,
            workflow=workflow,
            no_lessons=no_lessons or None,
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
        return self._run_end(run_id, project).next_position

    def _run_end(self, run_id: str, project: str | None) -> NextPosition:
        return self._call(op.NEXT_POSITION, project, run_id=run_id)

    def _count_spans(self, counts: Iterable[SpanCount]) -> None:
        self._call(op.COUNT_SPANS, counts=[{**dict(one), "project": one.project or self._project} for one in counts])

    def put_messages(self, messages: Iterable[Message | Mapping[str, Any]], *, project: str | None = None) -> Changes:
        """Store, revise or delete chat messages by their source and id, all or none."""
        return self._call(op.PUT_MESSAGES, project, messages=messages)

    def put_docs(
        self,
        source: str,
        docs: Iterable[Doc | Mapping[str, Any]],
        *,
        commit: str | None = None,
        project: str | None = None,
    ) -> Changes:
        """Store or delete reference docs by their path, all or none."""
        return self._call(op.PUT_DOCS, project, source=source, docs=docs, commit=commit)

    def docs(
        self, *, source: str | None = None, project: str | None = None, limit: int = 100, cursor: str | None = None
    ) -> DocPage:
        """The reference docs that are stored, with their revisions."""
        return self._call(op.LIST_DOCS, project, source=source, limit=limit, cursor=cursor)
