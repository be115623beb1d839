"""The use cases. Every way in, from HTTP to the library, calls these, and nothing else calls the store."""

from hardwon.recall.embedding import Embedder
from hardwon.service.context import Answers
from hardwon.service.erasure import Eraser
from hardwon.service.fixes import Fixes
from hardwon.service.indexing import Indexer
from hardwon.service.ingests import Ingests
from hardwon.service.items import Items
from hardwon.service.keys import Keys
from hardwon.service.learning import Learner
from hardwon.service.outcomes import Outcomes
from hardwon.service.search import Search
from hardwon.service.settling import Settler
from hardwon.service.status import Health
from hardwon.service.worker import Worker
from hardwon.settings import Settings
from hardwon.store.database import Database
from hardwon.store.search import SearchIndex


class Service:
    def __init__(self, settings: Settings) -> None:
        database = self._database = Database(settings)
        index = SearchIndex()
        self.embedder = Embedder(settings)
        indexer = Indexer(database, index, self.embedder)
        settler = Settler(database, index, settings.extra_bypasses)
        learner = Learner(database, index, indexer, settler)

        self.worker = Worker(database, learner, chores=[indexer.catch_up, settler.age])
        self.keys = Keys(database)
        self.ingests = Ingests(database, on_new_job=self.worker.wake)
        self.search = Search(database, index, self.embedder)
        self.answers = Answers(database, self.search)
        self.fixes = Fixes(database, settler, indexer)
        self.items = Items(database, settler)
        self.outcomes = Outcomes(database, settler)
        self.eraser = Eraser(database, index, learner)
        self.health = Health(database, indexer)
        settler.apply_bypasses()

    def close(self) -> None:
        """Finish the job in hand. The others stay in the queue."""
        self.worker.stop()
        self._database.close()
