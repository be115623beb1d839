"""What the search index holds of each type of entity."""

from collections.abc import Sequence

from hardwon.learn import outline
from hardwon.model.fixes import Standing
from hardwon.store import entities, fixes, records
from hardwon.store.database import Database
from hardwon.store.search import Document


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
        database.index.add(connection, documents)


def fix_content(standing: Standing) -> str:
    return "\n".join([standing.symptom.error, *(action.text for action in standing.actions)]).strip()


def fix_document(pk: int, standing: Standing) -> Document:
    symptom = standing.symptom
    text = f"{symptom.command}\n{fix_content(standing)}"
    return Document(pk, "fix", symptom.tool or None, text, symptom.error or text)
