"""Read stored turns back, and check what is claimed of them."""

from collections.abc import Sequence

import sqlalchemy as sa

from hardwon.lessons.grounding import Grounds
from hardwon.lessons.turns import Turn, turn_of
from hardwon.model.lessons import Saying
from hardwon.service.lessons.meanings import Meanings
from hardwon.store import ingests, records, runs
from hardwon.store.turns import StoredTurn


def words_in(connection: sa.Connection, stored: Sequence[StoredTurn]) -> dict[int, Turn]:
    """By the key of each one's record."""
    held = records.get(connection, [turn.record_pk for turn in stored])
    run_ids = {pk: run.run_id for pk in {one.run_pk for one in held} if (run := runs.get(connection, pk))}
    found = {}
    for one in held:
        before = records.before(connection, one.run_pk, one.record.source_position or 0)
        if turn := turn_of(run_ids.get(one.run_pk), one.record, before):
            found[one.pk] = turn
    return found


class Checker:
    """It keeps one run at a time."""

    def __init__(self, connection: sa.Connection, meanings: Meanings) -> None:
        self._connection = connection
        self._meanings = meanings
        self._kept: tuple[int, Grounds] | None = None

    def checked(self, turn: StoredTurn, saying: Saying) -> Saying | None:
        if not self._kept or self._kept[0] != turn.run_pk:
            run = runs.get(self._connection, turn.run_pk)
            whole = [one.record for one in records.of_run(self._connection, turn.run_pk)]
            self._kept = turn.run_pk, Grounds(run.run_id if run else None, whole, self._meanings.closeness)
        return self._kept[1].checked(turn.position, saying)


def is_trusted(connection: sa.Connection, turn: StoredTurn) -> bool:
    """It came with the right to approve."""
    teaching = ingests.teaching(connection, turn.run_pk)
    return any(teaching.get(one.ingest_id) for one in records.get(connection, [turn.record_pk]))
