"""The first page: whether the memory helps. And the cases behind each of its figures."""

from functools import partial

from starlette.responses import Response

from hardwon import connectors
from hardwon.model.access import DEFAULT_TENANT, Caller
from hardwon.model.overview import Period
from hardwon.model.showings import CaseFilter, CaseNamed
from hardwon.model.submits import Receipt
from hardwon.web.charts import over_time
from hardwon.web.first_commands import first_commands
from hardwon.web.forms import Form
from hardwon.web.visit import Visit


def overview(visit: Visit) -> Response:
    caller, period = visit.caller, visit.wanted(Period, days=visit.query["days"])
    health = {"vitals": visit.overview.vitals(caller, visit.project), "connectors": _connectors(visit)}
    if not (visit.project in visit.projects if visit.project else visit.projects):
        return visit.show("welcome", first=first_commands(visit), **health)
    visit.service.answer_counter.flush()
    figures = visit.overview.figures(caller, period)
    chart = over_time([(one.day, one.met, one.answered) for one in figures.days], period.days)
    effect = visit.service.effects.of(caller, period)
    return visit.show("overview", days=period.days, effect=effect, chart=chart, figures=figures, **health)


def cases(visit: Visit) -> Response:
    wanted = visit.wanted(CaseFilter, **visit.query.fields("days", "figure"))
    effects = visit.service.effects
    total = partial(effects.count, visit.caller, wanted)
    return visit.show_list("cases", *effects.cases(visit.caller, wanted), total, wanted=wanted, state_of=_state)


def case_state(visit: Visit) -> Form:
    return _state(visit.service.effects.is_wrong(visit.caller, _named(visit)))


def mark(visit: Visit) -> Receipt:
    is_wrong, named = visit.form["choice"] == "wrong", _named(visit)
    told = visit.service.effects.mark(visit.caller, named, is_wrong=is_wrong)
    said = ["Marked wrong." if is_wrong else "The mark is taken off."]
    if is_wrong and named.lesson:
        said.append("It no longer counts as said again.")
    elif is_wrong and told:
        memory = visit.item(told)
        said.append(
            "Its guard is still on, and waits in Review."
            if memory.needs_review and memory.guard
            else "That counts against the memory."
        )
        said += ["It is retired."] * (memory.status == "retired")
    return Receipt(notice=" ".join(said), path="/cases", row=named.id)


def _state(is_wrong: bool) -> Form:
    return Form(status="marked wrong" if is_wrong else "unmarked")


def _named(visit: Visit) -> CaseNamed:
    return CaseNamed.model_validate({"id": visit.id, "project": visit.query["of"], "lesson": visit.query["lesson"]})


def _connectors(visit: Visit) -> list[connectors.ConnectorStatus] | None:
    """They are the server's. No other tenant is told of them, and only a caller with no limits why one failed."""
    if visit.caller.tenant != DEFAULT_TENANT:
        return None
    found = connectors.statuses()
    return (
        found
        if visit.caller == Caller()
        else [one.model_copy(update={"profile": None, "error": None}) for one in found]
    )
