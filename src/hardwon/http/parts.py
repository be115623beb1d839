"""The parts of a request that routes ask for."""

from typing import Annotated

from fastapi import Depends, Path, Query, Request
from starlette.requests import ClientDisconnect

from hardwon.http.metrics import Metrics
from hardwon.model import limits
from hardwon.model.access import Caller
from hardwon.model.fields import Name
from hardwon.model.problems import InvalidInputError, TooLargeError
from hardwon.service import Service


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def _metrics(request: Request) -> Metrics:
    metrics: Metrics = request.app.state.metrics
    return metrics


async def _caller(request: Request) -> Caller:
    caller: Caller = request.state.caller
    return caller


async def read_body(request: Request) -> bytes:
    """Whatever its Content-Type says. The route parses it, in a thread, since it may be large."""
    _refuse_above_limit(int(request.headers.get("content-length", 0)))
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            _refuse_above_limit(len(body))
    except ClientDisconnect:
        raise InvalidInputError("the body was cut off: send the request again") from None
    return bytes(body)


def _refuse_above_limit(size: int) -> None:
    if size > limits.MAX_REQUEST_BYTES:
        raise TooLargeError(
            f"the body is over {limits.MAX_REQUEST_BYTES // 2**20} MiB: split it, with one `run_id` for a run's parts"
        )


TheService = Annotated[Service, Depends(_service)]
TheMetrics = Annotated[Metrics, Depends(_metrics)]
TheCaller = Annotated[Caller, Depends(_caller)]
Body = Annotated[bytes, Depends(read_body)]
Id = Annotated[Name, Path()]
Project = Annotated[Name | None, Query(description="Needed when the id is in several projects.")]
DefaultProject = Annotated[Name | None, Query(description="For an ingest that names none.")]
Wait = Annotated[
    float, Query(ge=0, le=limits.MAX_WAIT_SECONDS, description="Seconds to hold the reply until the job has ended.")
]
