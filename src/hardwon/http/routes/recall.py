"""Ask about an error, search, and list."""

from typing import Annotated

import fastapi

from hardwon.http.openapi import takes
from hardwon.http.parts import Body, TheCaller, TheMetrics, TheService
from hardwon.model.context import Context, Question
from hardwon.model.fixes import ErrorFilter, ErrorPage, FixFilter, FixPage
from hardwon.model.json_text import parse_json
from hardwon.model.search import Query, ResultPage

router = fastapi.APIRouter(prefix="/memory", tags=["recall"])

_IN_URL = fastapi.Query()


@router.get("/context")
def context(
    service: TheService, metrics: TheMetrics, caller: TheCaller, question: Annotated[Question, _IN_URL]
) -> Context:
    """What fixed this error, or a similar one."""
    answer = service.answers.answer(caller, question)
    metrics.count_answer(answer)
    return answer


@router.post("/context", openapi_extra=takes(Question))
def context_by_post(service: TheService, metrics: TheMetrics, caller: TheCaller, body: Body) -> Context:
    """The same, for an output too long for a URL."""
    return context(service, metrics, caller, Question.parse(parse_json(body)))


@router.get("/query")
def query(service: TheService, caller: TheCaller, wanted: Annotated[Query, _IN_URL]) -> ResultPage:
    """Search everything, by words and by meaning."""
    return service.search.query(caller, wanted)


@router.post("/query", openapi_extra=takes(Query))
def query_by_post(service: TheService, caller: TheCaller, body: Body) -> ResultPage:
    """The same, for a query too long for a URL."""
    return service.search.query(caller, Query.parse(parse_json(body)))


@router.get("/fixes")
def fixes(service: TheService, caller: TheCaller, wanted: Annotated[FixFilter, _IN_URL]) -> FixPage:
    """Fixes, the active and best proved first."""
    return service.fixes.list(caller, wanted)


@router.get("/errors")
def errors(service: TheService, caller: TheCaller, wanted: Annotated[ErrorFilter, _IN_URL]) -> ErrorPage:
    """The errors that runs met, most frequent first."""
    return service.fixes.errors(caller, wanted)
