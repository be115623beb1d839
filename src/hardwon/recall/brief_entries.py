"""Put notes, decisions and procedures into the words of a brief."""

from hardwon.checkouts.citations import cited_in
from hardwon.learn.words import shorten
from hardwon.model import pitfalls
from hardwon.model.briefs import BriefEntry, BriefPart, Recalled
from hardwon.model.entities import Entity
from hardwon.model.procedures import Procedure, procedure_content
from hardwon.recall.purposes import purposes_of, requests_for

_TITLE_LENGTH = 160
_ABOUT_LENGTH = 1000
"""Long instructions touch on much that they are not for."""
_CITED_LENGTH = 4000
_PROVEN = 2
_MOST_PRECAUTIONS = 3
_PARTS: dict[str, BriefPart] = {
    "correction": "corrections",
    "pattern": "patterns",
    "learning": "learnings",
    "agent_decision": "decisions",
}


def of_note(note: Entity) -> Recalled:
    """Or of a decision."""
    is_decision = note.entity_type == "agent_decision"
    content = note.content.removeprefix(f"Task: {note.task}\n") if is_decision else note.content
    content += f"\nContext: {note.context}" if note.context and not is_decision else ""
    return Recalled(
        part=_PARTS[note.entity_type],
        entry=_entry(note.id, note.title, content, note.confidence or 0),
        names=list(filter(None, [note.title, note.context, note.category])),
        about=note.content,
        is_written=not is_decision,
        is_proven=not is_decision or note.success is not None,
        is_lesson=bool(note.is_learned) or note.category == pitfalls.CATEGORY,
    )


def of_procedure(procedure: Procedure) -> Recalled:
    is_learned_skill = procedure.is_learned and procedure.type == "skill"
    steps = "\n".join(step.action for step in procedure.steps) * is_learned_skill
    worked = round(procedure.success_rate * procedure.execution_count)
    shown = _essence(procedure) if procedure.is_learned else procedure
    content = procedure_content(shown).removeprefix(procedure.goal if len(procedure.goal) <= _TITLE_LENGTH else "")
    lines = [record_of(worked, procedure.execution_count), content.strip()]
    return Recalled(
        part="procedures",
        entry=_entry(procedure.id, procedure.goal, "\n".join(filter(None, lines)), procedure.confidence),
        names=[procedure.goal, procedure.name, *purposes_of(procedure)],
        about=steps if procedure.is_learned else procedure_content(procedure)[:_ABOUT_LENGTH],
        is_written=not procedure.is_learned,
        is_proven=not procedure.is_learned or worked >= _PROVEN,
        purposes=requests_for(procedure) if is_learned_skill else [],
    )


def _essence(skill: Procedure) -> Procedure:
    """A learned skill without what only says its steps, or its runs' requests, again."""
    steps = [step.model_copy(update={"description": ""}) if step.required else step for step in skill.steps]
    blank: dict[str, object] = {"goal": "", "trigger": None, "examples": [], "prerequisites": []}
    return skill.model_copy(update={**blank, "steps": steps, "precautions": skill.precautions[:_MOST_PRECAUTIONS]})


def dated(memory: Recalled, entity: Entity) -> Recalled:
    """One that names files or scripts says when it held, so that a client can ask its checkout what has changed."""
    if not any(cited_in(memory.entry.content[:_CITED_LENGTH])):
        return memory
    entry = memory.entry.model_copy(update={"as_of": entity.timestamp, "project": entity.project})
    return memory.model_copy(update={"entry": entry})


def record_of(worked: int, trials: int) -> str:
    return f"Worked {worked} {'time' if worked == 1 else 'times'} of {trials}." if trials else ""


def _entry(id: str, title: str, content: str, confidence: float) -> BriefEntry:
    return BriefEntry(
        id=id, title=shorten(title.strip(), _TITLE_LENGTH), content=content.strip(), confidence=confidence
    )
