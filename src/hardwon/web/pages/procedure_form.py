"""Write a procedure, or revise one."""

from typing import Any, get_args

from starlette.responses import Response

from hardwon.model import operations as op
from hardwon.model.items import Item
from hardwon.model.procedures import Procedure, ProcedureStep, ProcedureType
from hardwon.service.access import must_contribute
from hardwon.web.forms import Form, lines
from hardwon.web.steps import step_rows
from hardwon.web.visit import Visit

_TEXTS = "goal", "type", "name", "trigger", "outcome", "instructions"
_LISTS = "skills_required", "prerequisites", "precautions", "examples"
TYPES = get_args(ProcedureType)


def new_procedure(visit: Visit) -> Response:
    must_contribute(visit.caller)
    form = visit.form if visit.is_post else Form(project=visit.home_project)
    if visit.is_post:
        with form.checked():
            created = visit.call(op.CREATE_PROCEDURE, **form.fields("id", "project"), **_said(form, None))
            return visit.finish("saved", "/items", created.id)
    return visit.show("procedure_form", form=form, item=None, types=TYPES, theirs=None)


def form_of(procedure: Procedure) -> Form:
    rows = [
        (f"step_{part}", value)
        for step in procedure.steps
        for part, value in (dict(step) | {"conditions": _conditions(step), "required": int(step.required)}).items()
    ]
    texts = {name: getattr(procedure, name) for name in _TEXTS}
    return Form(rows, **texts, **{name: "\n".join(getattr(procedure, name)) for name in _LISTS})


def revise(visit: Visit, item: Item) -> None:
    said = _said(visit.form, item.procedure)
    visit.call(op.REVISE_PROCEDURE, id=item.id, if_match=visit.form["version"], **said)


def _said(form: Form, old: Procedure | None) -> dict[str, Any]:
    """What a form cannot show exactly, such as an entry of several lines, stays as it was unless it is changed."""
    conditions = {_conditions(step): step.conditions for step in old.steps} if old else {}
    steps = [
        {
            "action": row["action"].strip(),
            "description": row["description"].strip(),
            "required": row["required"] != "0",
            "conditions": conditions.get(row["conditions"]) or lines(row["conditions"]),
        }
        for row in step_rows(form)
    ]
    listed = {
        name: getattr(old, name) if old and form[name] == "\n".join(getattr(old, name)) else lines(form[name])
        for name in _LISTS
    }
    return {**form.fields(*_TEXTS), **listed, "steps": steps, "metadata": old.metadata if old else {}}


def _conditions(step: ProcedureStep) -> str:
    return step.conditions if isinstance(step.conditions, str) else "\n".join(step.conditions)
