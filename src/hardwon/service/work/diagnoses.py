"""Keep a run's diagnoses for a distiller, and let a pitfall go with its evidence."""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from hardwon.learn.words import digest
from hardwon.model.pitfalls import Diagnosis
from hardwon.service.kinds import Reading
from hardwon.store import diagnoses, entities
from hardwon.store.diagnoses import NewDiagnosis
from hardwon.store.search import SearchIndex
from hardwon.work.pitfalls import line_of


def file_diagnoses(
    connection: sa.Connection, index: SearchIndex, reading: Reading, found: Mapping[str, Sequence[Diagnosis]]
) -> None:
    """`found` is by the key of each task."""
    held = diagnoses.of_run(connection, reading.run.pk) if any(found.values()) or reading.is_erasure else []
    if reading.is_erasure:
        gone = [one for one in held if not reading.origins.keys() >= set(one.diagnosis.evidence)]
        notes = [one.note_pk for one in gone if one.note_pk]
        diagnoses.delete(connection, [one.pk for one in gone])
        index.remove(connection, notes)
        entities.delete(connection, notes)
        held = [one for one in held if one not in gone]
    known = {one.diagnosis.position for one in held}
    new = [
        NewDiagnosis(key, digest(key, str(one.position), one.conclusion), len(line_of(999, one)) + 1, one)
        for key, of_task in found.items()
        for one in of_task
        if one.position not in known
    ]
    diagnoses.add(connection, reading.run, new)
