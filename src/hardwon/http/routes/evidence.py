"""Ingest runs, and wait for their jobs."""

import asyncio
import time

from fastapi import APIRouter
from starlette.concurrency import run_in_threadpool

from hardwon.http.openapi import takes
from hardwon.http.parts import Body, DefaultProject, Id, Project, TheCaller, TheService, Wait
from hardwon.model.access import Caller
from hardwon.model.evidence import Ingest, IngestStatus, parse_ingests
from hardwon.model.json_text import parse_json
from hardwon.service import Service
from hardwon.service.evidence.ingests import pauses_until

router = APIRouter(prefix="/memory/ingest")


@router.post("", status_code=202, openapi_extra=takes(Ingest, or_many=True))
async def ingest(
    service: TheService, caller: TheCaller, body: Body, project: DefaultProject = None, wait: Wait = 0
) -> IngestStatus | list[IngestStatus]:
    """Store one run, or an array of them (all or nothing). The reply comes once the records are on disk."""
    sent = await run_in_threadpool(parse_json, body)
    statuses = await run_in_threadpool(lambda: service.ingests.submit(caller, parse_ingests(sent, project)))
    if wait:
        deadline = time.monotonic() + wait
        statuses = [await _ended(service, caller, one.ingest_id, one.project, deadline) for one in statuses]
    return statuses if isinstance(sent, list) else statuses[0]


@router.get("/{ingest_id:path}")
async def ingest_status(
    service: TheService, caller: TheCaller, ingest_id: Id, project: Project = None, wait: Wait = 0
) -> IngestStatus:
    """`done` means learned and searchable."""
    return await _ended(service, caller, ingest_id, project, time.monotonic() + wait)


async def _ended(
    service: Service, caller: Caller, ingest_id: str, project: str | None, deadline: float
) -> IngestStatus:
    """Waiting holds no thread, so any number of clients can."""
    status = await run_in_threadpool(service.ingests.status, caller, ingest_id, project)
    for pause in pauses_until(deadline):
        if status.has_ended:
            break
        await asyncio.sleep(pause)
        status = await run_in_threadpool(service.ingests.status, caller, ingest_id, status.project)
    return status
