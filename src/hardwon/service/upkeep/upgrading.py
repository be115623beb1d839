"""Learn again what an older learner read, a run at a time. What is left is in the store, for any process to go on."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from hardwon.model.problems import UnavailableError
from hardwon.service.evidence.learning import Learner
from hardwon.service.index.vectors import Vectors
from hardwon.service.kinds import Kinds, LearnedKind
from hardwon.store import entities, outdated, runs
from hardwon.store.database import Database

logger = logging.getLogger(__name__)

_MEMORIES_AT_ONCE = 50
_OVERHEAD = 10
"""Storing what a run taught takes about as long as reading this many records."""


class Upgrade:
    def __init__(self, database: Database, kinds: Kinds, learner: Learner, vectors: Vectors) -> None:
        self._database = database
        self._kinds = kinds
        self._learner = learner
        self._vectors = vectors

    def is_due(self) -> bool:
        with self._database.read() as connection:
            return outdated.any_left(connection)

    def remaining(self) -> int:
        """Runs, of all tenants."""
        with self._database.read() as connection:
            return outdated.count_runs(connection, None)

    def advance(self) -> bool:
        """False if nothing was left."""
        if not self.is_due():
            return False
        self._vectors.embed(sorted(self._step(None)[0]))
        return True

    def advance_by(self, records: int) -> None:
        """For a caller who is waiting. A run that is longer than what is left of this is left."""
        changed: set[int] = set()
        while records > 0:
            more, cost = self._step(records)
            changed, records = changed | more, records - (cost or records)
        self._vectors.embed(sorted(changed))

    def _step(self, most_records: int | None) -> tuple[set[int], int]:
        """Returns the memories that changed, and its cost in records.

        What people wrote comes first, so that runs find it under its new key.
        """
        with self._database.read() as connection:
            pks = outdated.memories(connection, _MEMORIES_AT_ONCE)
            memories = entities.by_tenant(connection, pks)
            run = None if pks else outdated.first_run(connection, most_records)
        if run:
            return self._learn(run.pk), run.records + _OVERHEAD
        for tenant, own in memories.items():
            self._renew(tenant, own)
        return set(pks), len(pks)

    def _renew(self, tenant: str, pks: list[int]) -> None:
        with self._database.write(tenant) as connection:
            for pk in sorted(outdated.mark_renewed(connection, pks)):
                found = entities.get(connection, [pk]).get(pk)  # an earlier one may have taken it in
                if found and isinstance(kind := self._kinds.of(found), LearnedKind):
                    with _logged("A memory could not be brought up to date"), connection.begin_nested():
                        kind.renew(connection, pk)

    def _learn(self, run_pk: int) -> set[int]:
        """A run that the rules fail on holds up no other, and what the older learner made of it is not believed."""
        with _logged("A run could not be learned again, and teaches nothing until `mem reindex` can read it"):
            return self._learner.learn(run_pk)
        with _logged("What the run taught before could not be taken back"):
            return self._learner.learn(run_pk, as_if_empty=True)
        with self._database.write(None) as connection:
            if run := runs.get(connection, run_pk):
                runs.mark_learned(connection, run)
        return set()


@contextmanager
def _logged(failure: str) -> Iterator[None]:
    try:
        yield
    except (UnavailableError, sa.exc.OperationalError):
        raise  # the database's fault, which passes
    except Exception:
        logger.exception(failure)
