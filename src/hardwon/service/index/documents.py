"""What the search index holds of evidence and reference. Each kind of memory gives its own documents."""

from collections.abc import Sequence

from hardwon.learn import outline
from hardwon.model.entities import Entity
from hardwon.service.kinds import Kinds
from hardwon.store import entities, records
from hardwon.store.database import Database
from hardwon.store.search import Document
from hardwon.words import compounds_apart, spaced

GIST_LENGTH = 500


def index_entities(
    database: Database, kinds: Kinds, tenant: str, pks: Sequence[int], project: str | None = None
) -> None:
    """Outlining a record is slow, so it is done outside the transaction. A record never changes meanwhile."""
    with database.read() as connection:
        found = {stored.pk: stored.record for stored in records.get(connection, pks)}
    outlines = {pk: outline(record) for pk, record in found.items()}
    with database.write(tenant, project) as connection:
        types = entities.types(connection, pks)
        outlines = {pk: told for pk, told in outlines.items() if pk in types}
        records.describe(connection, outlines)
        documents = [
            Document(pk, "record", told.tool, f"{found[pk].command or ''}\n{found[pk].text}", told.gist)
            for pk, told in outlines.items()
        ]
        for kind in kinds:
            documents += kind.documents(connection, [pk for pk in types if types[pk] in kind.types])
        for entity_type, document in {"message": message_document, "doc": section_document}.items():
            texts = entities.get(connection, [pk for pk in types if types[pk] == entity_type])
            documents += [document(pk, stored.entity) for pk, stored in texts.items()]
        database.index.add(connection, documents)


def message_document(pk: int, message: Entity) -> Document:
    return text_document(pk, message, [message.username, message.channel], message.content)


def section_document(pk: int, section: Entity) -> Document:
    names = f"{section.title}: {section.heading}"
    labels = [section.path, names, section.context, *compounds_apart(f"{section.path} {names}")]
    return text_document(pk, section, labels, f"{spaced(names)}\n{section.content}")


def text_document(pk: int, entity: Entity, labels: Sequence[str | None], gist: str) -> Document:
    """It is found by the words of its labels and content, and by the meaning of its gist."""
    text = "\n".join(filter(None, [*labels, entity.content]))
    return Document(pk, entity.entity_type, entity.tool, text, gist[:GIST_LENGTH] or text)
