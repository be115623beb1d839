"""The rows of a form's step editor. Their fields repeat, in the order in which the rows stand."""

from itertools import zip_longest

from hardwon.web.forms import Form

_PARTS = "action", "description", "conditions", "required"
STEP_FIELDS = tuple(f"step_{part}" for part in _PARTS)


def step_rows(form: Form) -> list[dict[str, str]]:
    """Rows that were left empty are dropped, so that a problem's index is that of a row which is shown again."""
    rows = [dict(zip(_PARTS, row, strict=True)) for row in zip_longest(*map(form.all, STEP_FIELDS), fillvalue="")]
    return [row for row in rows if (row["action"] + row["description"] + row["conditions"]).strip()]


def commands_in(form: Form) -> list[str]:
    return [row["action"].strip() for row in step_rows(form)]
