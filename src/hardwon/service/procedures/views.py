"""A procedure as callers and the search index see it."""

from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate
from typing import Any

import sqlalchemy as sa

from hardwon.model.items import Version
from hardwon.model.procedures import Procedure, ProcedureText, procedure_content, step_line
from hardwon.recall.purposes import purposes_of
from hardwon.service.index.documents import GIST_LENGTH
from hardwon.service.kinds import EVIDENCE_SHOWN
from hardwon.store import outdated, procedures, records, tasks, versions
from hardwon.store.search import Document
from hardwon.store.versions import StoredVersion


def procedure_at(connection: sa.Connection, pk: int) -> Procedure:
    procedure = procedures.get(connection, [pk])[pk].procedure
    assert procedure, "a procedure is settled in the transaction that adds it"
    return procedure


def awaiting_upgrade(connection: sa.Connection, pks: Collection[int]) -> set[int]:
    """Those that rest on an older learner's word alone, and so are not volunteered."""
    return {pk for pk in outdated.taught_of_old(connection, pks) if not versions.of(connection, pk)}


def procedure_details(
    connection: sa.Connection, pk: int, texts: Sequence[tuple[StoredVersion, ProcedureText | None]]
) -> dict[str, Any]:
    latest = tasks.latest_successes(connection, pk, EVIDENCE_SHOWN)
    chosen = [one.name for one, _ in texts]
    names: Iterable[str | None] = accumulate(chosen, lambda old, new: new or old)
    history = [
        Version(
            version=number,
            status=one.status,
            timestamp=one.at,
            content=procedure_content(text) if text else "",
            steps=[step_line(step) for step in text.steps] if text else [],
            procedure=text,
            name=name,
        )
        for number, ((one, text), name) in enumerate(zip(texts, names, strict=True), start=1)
    ]
    return {
        "procedure": procedure_at(connection, pk),
        "evidence": [id for one in latest for id in records.ids_at(connection, one.origin.run, one.task.positions)],
        "versions": history,
    }


def procedure_document(pk: int, procedure: Procedure) -> Document:
    """A skill is asked for by its purpose, which long instructions or learned commands would drown."""
    gist = content = procedure_content(procedure)
    if procedure.instructions:
        gist = ". ".join([procedure.name.replace("-", " "), *purposes_of(procedure)])
    elif procedure.is_learned:
        gist = ". ".join(purposes_of(procedure)) or content
    return Document(pk, "procedure", None, f"{procedure.name}\n{content}", gist[:GIST_LENGTH])
