"""A fix as callers and the search index see it."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from hardwon.learn.advice.speaking import is_in_doubt
from hardwon.model.access import Scope
from hardwon.model.fixes import Fix, FixOccurrence, KnownFix, Standing
from hardwon.model.items import Version
from hardwon.service.kinds import EVIDENCE_SHOWN
from hardwon.store import fixes, occurrences, records, versions
from hardwon.store.entities import StoredEntity
from hardwon.store.search import Document


def shown(fix: KnownFix, found: Sequence[occurrences.StoredOccurrence]) -> Fix:
    standing = fix.standing
    positions = {"failed_at", "fixed_by", "confirmed_at"}
    return Fix(
        id=fix.id,
        project=fix.project,
        is_in_doubt=is_in_doubt(standing, fix.authored),
        steps=[action.text for action in standing.actions],
        occurrences=[
            FixOccurrence(ingest_id=one.origin.ingest_id, **one.occurrence.model_dump(include=positions))
            for one in found
        ],
        **standing.symptom.model_dump(include={"tool", "command", "error"}),
        **standing.model_dump(exclude={"symptom", "actions", "origin"}),
    )


def fix_details(connection: sa.Connection, found: StoredEntity, learned_steps: Sequence[str]) -> dict[str, Any]:
    latest, key = occurrences.latest(connection, found.pk, EVIDENCE_SHOWN), fixes.get(connection, found.pk).key
    rivals = fixes.of_error(connection, Scope(key.tenant, (key.project,)), key.tool, key.signature)
    as_learned = versions.StoredVersion(found.entity.timestamp, found.entity.status)
    history = []
    for number, one in enumerate(versions.of(connection, found.pk) or [as_learned], start=1):
        steps = list((one.authored and one.authored.steps) or learned_steps)
        history += [Version(version=number, status=one.status, timestamp=one.at, content="\n".join(steps), steps=steps)]
    return {
        "fix": shown(fixes.known(connection, [found.pk])[found.pk], latest),
        "evidence": [id for one in latest for id in records.ids_at(connection, one.origin.run, one.positions)],
        "versions": history,
        "links": [id for pk, id in rivals.items() if pk != found.pk],
    }


def fix_content(standing: Standing) -> str:
    return "\n".join([standing.symptom.error, *(action.text for action in standing.actions)]).strip()


def fix_document(pk: int, standing: Standing) -> Document:
    symptom = standing.symptom
    text = f"{symptom.command}\n{fix_content(standing)}"
    return Document(pk, "fix", symptom.tool or None, text, symptom.error or text)
