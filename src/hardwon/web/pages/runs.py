"""Runs, their transcripts, and what the learner made of each step."""

from collections import defaultdict
from functools import partial

from starlette.responses import RedirectResponse, Response

from hardwon.model import operations as op
from hardwon.model.submits import Receipt
from hardwon.model.transcripts import RunFilter, RunSummary, TranscriptPart
from hardwon.web.forms import Form
from hardwon.web.visit import Visit

_BEFORE_A_FAILURE = 2


def runs(visit: Visit) -> Response:
    wanted = visit.wanted(RunFilter, failed=visit.query["failed"])
    page = visit.transcripts.runs(visit.caller, wanted)
    return visit.show_list(
        "runs", page.runs, page.next_cursor, partial(visit.overview.count_runs, visit.caller, wanted)
    )


def run(visit: Visit) -> Response:
    named = named_run(visit)
    if (
        visit.query["error"]
        and (at := visit.transcripts.position_of(visit.caller, named, visit.query["error"])) is not None
    ):
        return RedirectResponse(f"{visit.here(error=None, start=max(0, at - _BEFORE_A_FAILURE) or None)}#at-{at}", 303)
    transcript = visit.transcripts.read(visit.caller, named)
    failures = visit.call(op.EXPLAIN, ingest_id=named.ingest_id, project=transcript.run.project).failures
    verdicts = defaultdict(list)
    for failure in failures:
        for step in failure.steps:
            verdicts[step.position].append((failure, step))
    taught, more = visit.part(transcript.taught, "taught")
    why = {"failures": failures, "verdicts": verdicts}
    return visit.show(
        "run", transcript=transcript, state=_state(transcript.run), taught=taught, more_taught=more, **why
    )


def state(visit: Visit) -> Form:
    return _state(visit.transcripts.read(visit.caller, named_run(visit)).run)


def retry(visit: Visit) -> Receipt:
    visit.call(op.RETRY_INGEST, ingest_id=visit.id, project=named_run(visit).project)
    return Receipt(notice="Queued to be learned again.", path="/runs")


def named_run(visit: Visit) -> TranscriptPart:
    project = visit.query["of"] or visit.project
    return TranscriptPart.model_validate({"ingest_id": visit.id, "project": project, "start": visit.query["start"]})


def _state(summary: RunSummary) -> Form:
    return Form(status=summary.status)
