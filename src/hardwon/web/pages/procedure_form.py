"""Write a procedure, or revise one."""

from collections.abc import Sequence
from typing import Any, get_args

from starlette.responses import Response

from hardwon.model import operations as op
from hardwon.model.procedures import Procedure, ProcedureStep, ProcedureType
from hardwon.model.submits import Receipt
from hardwon.service.access import must_contribute
from hardwon.web.forms import Form, lines
from hardwon.web.notices import of_writing
from hardwon.web.states import PROCEDURE_LISTS, PROCEDURE_TEXTS, step_fields
from hardwon.web.steps import step_rows
from hardwon.web.visit import Visit

TYPES = get_args(ProcedureType)


def new_procedure(visit: Visit) -> Response:
    must_contribute(visit.caller)
    form = visit.form if visit.is_post else Form(project=visit.home_project)
    return visit.show("procedure_form", form=form, item=None, state=None, types=TYPES)


def create(visit: Visit) -> Receipt:
    created = visit.call(op.CREATE_PROCEDURE, project=visit.chosen_project(), **_said(visit.form, []))
    return of_writing(visit.item(created.id), visit.began)


def revise(visit: Visit, old: Procedure, edited: set[str]) -> None:
    """What a form cannot show exactly, such as an entry of several lines, stays as it was unless it is changed."""
    said = {part: value for part, value in _said(visit.form, old.steps).items() if part in edited}
    visit.call(op.REVISE_PROCEDURE, id=old.id, **{part: getattr(old, part) for part in old.parts()} | said)


def _said(form: Form, old_steps: Sequence[ProcedureStep]) -> dict[str, Any]:
    known = {tuple(row.values()): step for step in old_steps for row in step_rows(Form(step_fields(step)))}
    steps = [known.get(tuple(row.values())) or _step(row) for row in step_rows(form)]
    return {
        **form.fields(*PROCEDURE_TEXTS, "name"),
        **{name: lines(form[name]) for name in PROCEDURE_LISTS},
        "steps": steps,
    }


def _step(row: dict[str, str]) -> dict[str, object]:
    texts = {part: row[part].strip() for part in ("action", "description")}
    return {**texts, "required": row["required"] != "0", "conditions": lines(row["conditions"])}
