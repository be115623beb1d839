"""The first page: how the memory is doing."""

from starlette.responses import Response

from hardwon import connectors
from hardwon.model.access import Caller
from hardwon.model.fixes import ErrorFilter
from hardwon.model.overview import Period
from hardwon.web.charts import over_time
from hardwon.web.first_commands import first_commands
from hardwon.web.visit import Visit

_UNSOLVED = 6


def overview(visit: Visit) -> Response:
    caller, period = visit.caller, visit.wanted(Period, days=visit.query["days"])
    health = {"vitals": visit.overview.vitals(caller, visit.project), "connectors": _connectors(caller)}
    if not (visit.project in visit.projects if visit.project else visit.projects):
        return visit.show("welcome", first=first_commands(visit), **health)
    figures = visit.overview.figures(caller, period)
    return visit.show(
        "overview",
        days=period.days,
        chart=over_time([(one.day, one.met, one.answered) for one in figures.days], period.days),
        most_used=figures.most_used,
        unsolved=visit.service.fixes.errors(caller, visit.wanted(ErrorFilter, solved=False, limit=_UNSOLVED)).errors,
        **health,
    )


def _connectors(caller: Caller) -> list[connectors.ConnectorStatus]:
    """They are the server's and no tenant's, so only a caller with no limits is told profiles and errors."""
    found = connectors.statuses()
    return found if caller == Caller() else [one.model_copy(update={"profile": None, "error": None}) for one in found]
