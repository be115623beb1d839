"""Runs, and their transcripts."""

from starlette.responses import Response

from hardwon.model import operations as op
from hardwon.model.transcripts import RunFilter, TranscriptPart
from hardwon.service.access import must_curate
from hardwon.web.visit import Visit


def runs(visit: Visit) -> Response:
    wanted = visit.wanted(RunFilter, failed=visit.query["failed"])
    return visit.show("runs", page=visit.transcripts.runs(visit.caller, wanted))


def run(visit: Visit) -> Response:
    transcript = visit.transcripts.read(visit.caller, _named(visit))
    taught, more = visit.part(transcript.taught, "taught")
    return visit.show("run", transcript=transcript, taught=taught, more_taught=more)


def retry(visit: Visit) -> Response:
    visit.call(op.RETRY_INGEST, ingest_id=visit.id, project=visit.query["of"])
    return visit.finish("queued", "/runs")


def erase(visit: Visit) -> Response:
    must_curate(visit.caller)
    if not visit.is_post:
        return visit.show("erase_run", run=visit.transcripts.read(visit.caller, _named(visit)).run)
    for part in visit.transcripts.parts(visit.caller, _named(visit)):
        visit.call(op.ERASE_INGEST, **dict(part))
    return visit.finish("erased", "/runs")


def _named(visit: Visit) -> TranscriptPart:
    project = visit.query["of"] or visit.project
    return TranscriptPart.parse({"ingest_id": visit.id, "project": project, "start": visit.query["start"]})
