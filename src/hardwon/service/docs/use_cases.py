"""Keep reference docs, split by heading."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from hardwon.learn.words import digest
from hardwon.model.access import Caller
from hardwon.model.docs import Doc, DocBatch, DocFilter, DocPage, Section, StoredDoc
from hardwon.model.entities import Entity
from hardwon.model.fields import Changes
from hardwon.reference import sections_of
from hardwon.service.access import must_curate, read_scope, write_project
from hardwon.service.cursors import paged
from hardwon.service.gate import admit
from hardwon.service.index.documents import section_document
from hardwon.service.index.vectors import Vectors
from hardwon.store import docs, entities
from hardwon.store.database import Database


class Docs:
    def __init__(self, database: Database, vectors: Vectors) -> None:
        self._database = database
        self._vectors = vectors

    def put(self, caller: Caller, sent: DocBatch) -> Changes:
        """Store or delete docs by their source and path. Only the latest text of each is kept."""
        must_curate(caller)
        project, batch = write_project(caller, sent.project), admit(sent)
        latest = {doc.path: doc for doc in batch.docs}
        sections = {path: [] if doc.deleted else sections_of(path, doc.text) for path, doc in latest.items()}
        counts = dict.fromkeys(Changes.model_fields, 0)
        added: list[int] = []
        with self._database.write(caller.tenant, project) as connection:
            for path, doc in latest.items():
                id = doc_id(project, batch.source, path)
                change = _change(docs.digest_of(connection, caller.tenant, id), doc)
                counts[change] += 1
                if change != "unchanged":
                    stored = StoredDoc(project=project, source=batch.source, commit=batch.commit, **dict(doc))
                    docs.remove(connection, caller.tenant, id)
                    if not doc.deleted:
                        docs.add(connection, caller.tenant, id, stored, _digest(doc))
                    added += self._replace_sections(connection, caller.tenant, id, stored, sections[path])
            if counts["deleted"]:
                self._database.index.scrub(connection)
        if counts["deleted"]:
            self._database.scrub()
        self._vectors.embed(added, seconds=120)
        return Changes(**counts)

    def list(self, caller: Caller, wanted: DocFilter) -> DocPage:
        """The docs that are stored, with their revisions."""
        scope, source = read_scope(caller, wanted.project), admit(wanted).source
        with self._database.read() as connection:
            found, marks = paged(wanted, lambda offset, limit: docs.listed(connection, scope, source, offset, limit))
        return DocPage(docs=found, **marks)

    def _replace_sections(
        self, connection: sa.Connection, tenant: str, id: str, doc: StoredDoc, sections: Sequence[Section]
    ) -> Sequence[int]:
        """A section whose heading stays keeps its id, and its vector too if its text stays."""
        old = entities.parts_of(connection, tenant, id)
        spare = defaultdict(list)
        for one in reversed(old):
            spare[one.entity.title, one.entity.heading].append(one)
        now = datetime.now(UTC)
        documents = []
        for number, section in enumerate(sections):
            namesakes = spare[section.title, section.heading]
            kept = namesakes.pop() if namesakes else None
            entity = Entity(
                id=kept.entity.id if kept else entities.new_id("doc"),
                entity_type="doc",
                timestamp=now + timedelta(microseconds=number),  # which keeps them in the doc's order
                **dict(doc) | dict(section),
            )
            if kept:
                entities.save(connection, kept.pk, entity)
            documents.append(
                section_document(kept.pk if kept else entities.add(connection, tenant, entity, part_of=id), entity)
            )
        if gone := sorted({one.pk for one in old} - {document.pk for document in documents}):
            self._database.index.remove(connection, gone)
            entities.delete(connection, gone)
        self._database.index.add(connection, documents)
        return [document.pk for document in documents]


def doc_id(project: str, source: str, path: str) -> str:
    return digest("doc", project, source, path)


def _change(stored_digest: str | None, doc: Doc) -> str:
    if doc.deleted:
        return "deleted" if stored_digest else "unchanged"
    return "unchanged" if stored_digest == _digest(doc) else "updated" if stored_digest else "added"


def _digest(doc: Doc) -> str:
    return digest(doc.text, doc.revision or "")
