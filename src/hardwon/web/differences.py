"""What changed between two states of a memory, in every field."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rapidfuzz.distance import Indel

from hardwon.model.items import Version
from hardwon.web.forms import Form
from hardwon.web.states import note_fields, procedure_fields
from hardwon.web.steps import STEP_FIELDS, step_rows
from hardwon.web.wording import label


@dataclass(frozen=True)
class Line:
    change: Literal["same", "added", "removed"]
    text: str


@dataclass(frozen=True)
class Conflict:
    theirs: list[Line]
    contested: list[str]
    """The fields that both people changed, each in their own way."""


def between(old: Version, new: Version) -> list[Line]:
    return of_forms(_form_of(old), _form_of(new))


def of_forms(old: Form, new: Form) -> list[Line]:
    before, after = list(_lines(old)), list(_lines(new))
    found = []
    for tag, start, end, new_start, new_end in Indel.opcodes(before, after).as_list():
        found += [Line("same" if tag == "equal" else "removed", text) for text in before[start:end]]
        found += [Line("added", text) for text in after[new_start:new_end] if tag != "equal"]
    return found


def _form_of(version: Version) -> Form:
    if version.procedure:
        metadata = "\n".join(f"{name}: {value}" for name, value in version.procedure.metadata.items())
        return Form(procedure_fields(version.procedure, version.name), metadata=metadata, status=version.status)
    if version.note:
        words = version.note.content or version.content  # a lesson's, as it was learned
        return Form(note_fields(version.note.model_copy(update={"content": words})), status=version.status)
    return Form((("step_action", step) for step in version.steps), status=version.status)


def _lines(form: Form) -> Iterator[str]:
    """Steps have no numbers, or a step that is put in would change all that follow it."""
    for name, text in form.pairs():
        if text and name not in STEP_FIELDS:
            yield from f"{label(name)}: {text}".split("\n")
    for row in step_rows(form):
        remarks = ["optional" * (row["required"] == "0"), row["conditions"], row["description"]]
        yield from "  # ".join(filter(None, [f"• {row['action']}", "; ".join(filter(None, remarks))])).split("\n")
