"""Bring a server's runs into a memory, once or as they grow."""

import asyncio
import logging
from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from temporalio.client import Client, WorkflowExecution
from temporalio.service import RPCError, RPCStatusCode

from hardwon.client import Memory
from hardwon.formats.temporal import Recording, read_history
from hardwon.importing.histories import store_history
from hardwon.model.evidence import IngestStatus
from hardwon.model.problems import HardwonError, InvalidInputError
from hardwon.temporal.learning.shapes import WORKFLOW
from hardwon.temporal.memories import is_refusal
from hardwon.temporal.server import problem_of

_OVERLAP = timedelta(minutes=5)
"""Temporal's listing lags behind its runs, and its clock is not ours."""
_log = logging.getLogger("hardwon.temporal")


@dataclass(frozen=True)
class ImportedRun:
    workflow_id: str
    workflow_type: str
    statuses: list[IngestStatus]


@dataclass(frozen=True)
class _Progress:
    events: int = 0
    position: int = -1
    is_closed: bool = False


class Importer:
    def __init__(self, client: Client, memory: Memory, recording: Recording, query: str | None = None) -> None:
        self._client = client
        self._memory = memory
        self._recording = recording
        self._query = (query or "").strip()
        self._since: datetime | None = None
        self._progress: dict[str, _Progress] = {}

    async def catch_up(self) -> AsyncIterator[ImportedRun]:
        """The runs that had something new since the last call."""
        began, listed = datetime.now(UTC), set()
        async for run in self._client.list_workflows(self._listing()):
            listed.add(run.run_id)
            if run.workflow_type != WORKFLOW and (statuses := await self._import(run)):  # that one records itself
                yield ImportedRun(run.id, run.workflow_type, statuses)
        self._progress = {id: progress for id, progress in self._progress.items() if id in listed}
        self._since = began - _OVERLAP

    async def follow(self, interval: float) -> AsyncIterator[ImportedRun]:
        """It outlasts an outage of either side. A refusal ends it."""
        while True:
            try:
                async for run in self.catch_up():
                    yield run
            except (RPCError, HardwonError) as error:
                problem = problem_of(error) if isinstance(error, RPCError) else error
                if is_refusal(problem):
                    raise problem from None
                _log.warning("%s. Trying again.", problem)
            await asyncio.sleep(interval)

    def _listing(self) -> str:
        if self._since is None:
            return self._query
        recent = f"ExecutionStatus = 'Running' OR CloseTime >= '{self._since:%Y-%m-%dT%H:%M:%SZ}'"
        return f"({self._query}) AND ({recent})" if self._query else recent

    async def _import(self, run: WorkflowExecution) -> list[IngestStatus]:
        known = self._progress.get(run.run_id, _Progress())
        handle = self._client.get_workflow_handle(run.id, run_id=run.run_id)
        try:
            if known.is_closed or (known.events and (await handle.describe()).history_length == known.events):
                return []
            history = await handle.fetch_history()
        except RPCError as error:
            if error.status is RPCStatusCode.NOT_FOUND:  # its retention ended after it was listed
                return []
            raise
        try:
            whole = read_history(history.to_json_dict(), run.id, run_id=run.run_id, recording=self._recording)
            new = [record for record in whole.records if (record.source_position or 0) > known.position]
            part = whole.model_copy(update={"records": new})
            statuses = await asyncio.to_thread(store_history, self._memory, part) if new else []
            position = whole.records[-1].source_position or 0
        except InvalidInputError as error:
            _log.warning("Run %s is left out: %s", run.run_id, error)
            statuses, position = [], known.position
        self._progress[run.run_id] = _Progress(len(history.events), position, run.close_time is not None)
        return statuses
