"""All that a page shows of a memory or a thread, under the names that a form has for it."""

from hardwon.model.chat import CandidateThread, Draft
from hardwon.model.entities import NOTE_KINDS, Entity
from hardwon.model.guards import Guard, GuardProposal
from hardwon.model.items import Item
from hardwon.model.notes import NoteText
from hardwon.model.procedures import ProcedureStep, ProcedureText
from hardwon.model.review import guard_in_words
from hardwon.web.forms import Form

Fields = list[tuple[str, object]]

PROCEDURE_TEXTS = "goal", "type", "trigger", "outcome", "instructions"
PROCEDURE_LISTS = "skills_required", "prerequisites", "precautions", "examples"


def of_item(item: Item, replaced: Entity | None) -> Form:
    if item.procedure:
        fields = procedure_fields(item.procedure, item.procedure.name)
        fields.append(("in_briefs", "yes" if item.procedure.is_volunteered else "no"))
    elif item.fix:
        fields = [("step_action", step) for step in item.fix.steps]
    elif item.entity_type in NOTE_KINDS:
        fields = note_fields(item)
    else:
        fields = [("title", item.title), ("content", item.content)]
    old = replaced and "\n".join(str(text) for _, text in note_fields(replaced) if text)
    return Form(fields, status=item.status, replaces=old, needs_review=item.needs_review)


def of_guard(proposal: GuardProposal) -> Form:
    return Form(content=proposal.content, proposed_guard=_words(proposal.guard), status="proposed")


def of_thread(thread: CandidateThread) -> Form:
    return Form(_draft_fields(thread.draft), status=thread.state, last_message=f"{thread.last_at:%Y-%m-%d %H:%M:%S}")


def note_fields(note: Entity | NoteText) -> Fields:
    texts = [(name, getattr(note, name)) for name in ("title", "content", "context", "category")]
    return [*texts, ("guard", _words(note.guard)), ("proposed_guard", _words(note.proposed_guard))]


def procedure_fields(text: ProcedureText, name: str | None) -> Fields:
    return [
        *((part, getattr(text, part)) for part in PROCEDURE_TEXTS),
        *((part, "\n".join(getattr(text, part))) for part in PROCEDURE_LISTS),
        ("name", name),
        *(field for step in text.steps for field in step_fields(step)),
    ]


def step_fields(step: ProcedureStep) -> Fields:
    conditions = step.conditions if isinstance(step.conditions, str) else "\n".join(step.conditions)
    shown = dict(step) | {"conditions": conditions, "required": int(step.required)}
    return [(f"step_{part}", value) for part, value in shown.items()]


def _draft_fields(draft: Draft | None) -> Fields:
    if draft is None:
        return [("kind", "learning"), *((name, "") for name in ("title", "content", "error", "command"))]
    note = "pattern" if draft.kind == "how_to" else "learning"
    kind = ("fix" if draft.error else "procedure") if draft.steps else note
    said = draft.model_dump(include={"title", "content", "error", "command"})
    return [("kind", kind), *said.items(), *(("step_action", step) for step in draft.steps)]


def _words(guard: Guard | None) -> str:
    return guard_in_words(guard) if guard else ""
