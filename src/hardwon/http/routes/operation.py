"""Health and metrics."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST

from hardwon.http.guard import OPEN_PATH
from hardwon.http.parts import TheMetrics, TheService

router = APIRouter()


@router.get(OPEN_PATH)
async def alive() -> dict[str, str]:
    """The process answers. It needs no key."""
    return {"status": "ok"}


@router.get("/readyz")
def ready(service: TheService) -> dict[str, str]:
    """The store answers too. The embedding model is not needed for that."""
    service.health.backlog()
    return {"status": "ready"}


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(metrics: TheMetrics) -> PlainTextResponse:
    """In Prometheus's format."""
    return PlainTextResponse(metrics.render(), media_type=CONTENT_TYPE_LATEST)
