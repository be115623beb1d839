"""What the search index holds of each type of entity."""

from collections.abc import Sequence

from hardwon.learn import outline
from hardwon.model.entities import Entity
from hardwon.model.fixes import Standing
from hardwon.model.procedures import Procedure, procedure_content
from hardwon.recall.purposes import purposes_of
from hardwon.recall.wording import compounds_apart, spaced
from hardwon.store import entities, fixes, procedures, records
from hardwon.store.database import Database
from hardwon.store.search import Document

_GIST = 500


def index_entities(database: Database, tenant: str, pks: Sequence[int]) -> None:
    """Outlining a record is slow, so it is done outside the transaction. A record never changes meanwhile."""
    with database.read() as connection:
        found = {stored.pk: stored.record for stored in records.get(connection, pks)}
    outlines = {pk: outline(record) for pk, record in found.items()}
    with database.write(tenant) as connection:
        types = entities.types(connection, pks)
        outlines = {pk: told for pk, told in outlines.items() if pk in types}
        records.describe(connection, outlines)
        documents = [
            Document(pk, "record", told.tool, f"{found[pk].command or ''}\n{found[pk].text}", told.gist)
            for pk, told in outlines.items()
        ]
        known = fixes.known(connection, [pk for pk in types if types[pk] == "fix"])
        documents += [fix_document(pk, fix.standing) for pk, fix in known.items()]
        skills = procedures.get(connection, [pk for pk in types if types[pk] == "procedure"])
        documents += [procedure_document(pk, one.procedure) for pk, one in skills.items() if one.procedure]
        others = entities.get(connection, [pk for pk in types if types[pk] not in ("fix", "procedure", "record")])
        documents += [text_document(pk, stored.entity) for pk, stored in others.items()]
        database.index.add(connection, documents)


def fix_content(standing: Standing) -> str:
    return "\n".join([standing.symptom.error, *(action.text for action in standing.actions)]).strip()


def fix_document(pk: int, standing: Standing) -> Document:
    symptom = standing.symptom
    text = f"{symptom.command}\n{fix_content(standing)}"
    return Document(pk, "fix", symptom.tool or None, text, symptom.error or text)


def procedure_document(pk: int, procedure: Procedure) -> Document:
    """A skill is asked for by its purpose, which long instructions or learned commands would drown."""
    gist = content = procedure_content(procedure)
    if procedure.instructions:
        gist = ". ".join([procedure.name.replace("-", " "), *purposes_of(procedure)])
    elif procedure.is_learned:
        gist = ". ".join(purposes_of(procedure)) or content
    return Document(pk, "procedure", None, f"{procedure.name}\n{content}", gist[:_GIST])


def text_document(pk: int, entity: Entity) -> Document:
    """Of any type but a record, a fix and a procedure."""
    match entity.entity_type:
        case "message":
            labels, gist = [entity.username, entity.channel], entity.content
        case "doc":
            names = f"{entity.title}: {entity.heading}"
            labels = [entity.path, names, entity.context, *compounds_apart(f"{entity.path} {names}")]
            gist = f"{spaced(names)}\n{entity.content}"
        case "agent_decision":
            labels, gist = [], f"{entity.title}\n{entity.context or ''}"
        case _:
            labels, gist = [entity.title, entity.context, entity.category], f"{entity.title}\n{entity.content}"
    text = "\n".join(filter(None, [*labels, entity.content]))
    return Document(pk, entity.entity_type, entity.tool, text, gist[:_GIST] or text)
