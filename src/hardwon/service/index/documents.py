"""What the search index holds of evidence and reference. Each kind of memory gives its own documents."""

from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter

from hardwon.learn import outline
from hardwon.model.entities import Entity
from hardwon.service.kinds import Kinds
from hardwon.store import entities, records
from hardwon.store.database import Database
from hardwon.store.search import Document
from hardwon.words import compounds_apart, spaced

GIST_LENGTH = 500
_LONGEST_ASIDE = 200


def index_entities(
    database: Database, kinds: Kinds, tenant: str, pks: Sequence[int], project: str | None = None
) -> None:
    """Outlining a record is slow, so it is done outside the transaction. A record never changes meanwhile."""
    with database.read() as connection:
        read = records.get(connection, pks)
    found, asides = {stored.pk: stored.record for stored in read}, _asides_among(read)
    outlines = {pk: outline(record) for pk, record in found.items()}
    with database.write(tenant, project) as connection:
        types = entities.types(connection, pks)
        outlines = {pk: told for pk, told in outlines.items() if pk in types}
        records.describe(connection, outlines)
        gists = {pk: "" if pk in asides else told.gist for pk, told in outlines.items()}
        documents = [
            Document(pk, "record", told.tool, f"{found[pk].command or ''}\n{found[pk].text}", gists[pk])
            for pk, told in outlines.items()
        ]
        for kind in kinds:
            documents += kind.documents(connection, [pk for pk in types if types[pk] in kind.types])
        for entity_type, document in {"message": message_document, "doc": section_document}.items():
            texts = entities.get(connection, [pk for pk in types if types[pk] == entity_type])
            documents += [document(pk, stored.entity) for pk, stored in texts.items()]
        database.index.add(connection, documents)


def _asides_among(read: Sequence[records.StoredRecord]) -> set[int]:
    """An agent's few words before a call ("Let me run the tests:") are most of what it says, and need no vector."""
    in_order = sorted(read, key=attrgetter("run_pk"))  # they come by position
    return {
        one.pk
        for one, following in pairwise(in_order)
        if (one.record.role, following.record.role) == ("assistant", "tool_result")
        and one.run_pk == following.run_pk
        and len(one.record.text) <= _LONGEST_ASIDE
    }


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
