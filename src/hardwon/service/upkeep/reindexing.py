"""Derive everything again from the evidence and from what people wrote, a little at a time."""

import logging

from hardwon.model.problems import UnavailableError
from hardwon.service.evidence.learning import Learner
from hardwon.service.index.documents import index_entities
from hardwon.service.kinds import Kinds
from hardwon.store import runs, stale
from hardwon.store.database import Database

logger = logging.getLogger(__name__)

_ENTITIES_AT_ONCE = 500


class Reindexer:
    """What is left to do is in the store, so whichever process comes next goes on with it."""

    def __init__(self, database: Database, kinds: Kinds, learner: Learner) -> None:
        self._kinds = kinds
        self._database = database
        self._learner = learner

    def begin(self) -> bool:
        """False if an earlier reindex is unfinished. That one is resumed."""
        with self._database.write_alone() as connection:
            if stale.first(connection, "run", 1)[1]:
                return False
            runs.revise_all(connection)
            stale.add_all(connection, "entity")
            stale.add_all(connection, "run")
        return True

    def remaining(self) -> int:
        with self._database.read() as connection:
            return stale.count(connection)

    def advance(self) -> bool:
        """False if nothing was left."""
        with self._database.read() as connection:
            tenant, entity_pks = stale.first(connection, "entity", _ENTITIES_AT_ONCE)
            _, run_pks = stale.first(connection, "run", 1)
        if entity_pks:
            index_entities(self._database, self._kinds, tenant, entity_pks)
        elif run_pks:
            self._learn(run_pks[0])
        else:
            return False
        with self._database.write(None) as connection:
            stale.remove(connection, "entity" if entity_pks else "run", entity_pks or run_pks)
        return True

    def _learn(self, run_pk: int) -> None:
        """A run that the rules fail on keeps what it taught before, and holds up no other."""
        try:
            self._learner.learn(run_pk)
        except UnavailableError:
            raise
        except Exception:
            logger.exception("A run could not be learned again, and stays as it was")
