"""Runs, and their transcripts."""

from starlette.responses import Response

from hardwon.model import operations as op
from hardwon.model.transcripts import RunFilter, TranscriptPart
from hardwon.web.visit import Visit


def runs(visit: Visit) -> Response:
    wanted = visit.wanted(RunFilter, failed=visit.query["failed"])
    return visit.show("runs", page=visit.transcripts.runs(visit.caller, wanted))


def run(visit: Visit) -> Response:
    project = visit.query["of"] or visit.project
    wanted = TranscriptPart.parse({"ingest_id": visit.id, "project": project, "start": visit.query["start"]})
    transcript = visit.transcripts.read(visit.caller, wanted)
    taught, more = visit.part(transcript.taught, "taught")
    return visit.show("run", transcript=transcript, taught=taught, more_taught=more)


def retry(visit: Visit) -> Response:
    visit.call(op.RETRY_INGEST, ingest_id=visit.id, project=visit.query["of"])
    return visit.finish("queued", "/runs")
