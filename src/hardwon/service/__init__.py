"""The use cases. Every way in, from HTTP to the library, calls these, and nothing else calls the store."""

from hardwon.model.access import Caller
from hardwon.model.operations import Operation, Reply, Sent
from hardwon.recall.embedding import Embedder
from hardwon.service.context import Answers
from hardwon.service.dispatch import use_cases
from hardwon.service.erasure import Eraser
from hardwon.service.fixes import Fixes
from hardwon.service.indexing import Indexer
from hardwon.service.ingests import Ingests
from hardwon.service.items import Items
from hardwon.service.keys import Keys
from hardwon.service.learning import Learner
from hardwon.service.outcomes import Outcomes
from hardwon.service.reindexing import Reindexer
from hardwon.service.search import Search
from hardwon.service.settling import Settler
from hardwon.service.status import Health
from hardwon.service.transfer import Transfer
from hardwon.service.worker import Worker
from hardwon.settings import Settings
from hardwon.store.database import open_database


class Service:
    def __init__(self, settings: Settings) -> None:
        database = self._database = open_database(settings)
        self.location = database.location
        self.embedder = Embedder(settings)
        indexer = self.indexer = Indexer(database, self.embedder)
        settler = Settler(database, settings.extra_bypasses)
        learner = Learner(database, indexer, settler)

        self.reindexer = Reindexer(database, learner)
        self.transfer = Transfer(database)
        self.back_up = database.back_up
        self.worker = Worker(database, learner, chores=[self.reindexer.advance, indexer.catch_up, settler.age])
        self.keys = Keys(database)
        self.ingests = Ingests(database, on_new_job=self.worker.wake)
        self.search = Search(database, self.embedder)
        self.answers = Answers(database, self.search)
        self.fixes = Fixes(database, settler, indexer)
        self.items = Items(database, settler)
        self.outcomes = Outcomes(database, settler)
        self.eraser = Eraser(database, learner)
        self.health = Health(database, indexer)
        self.use_cases = use_cases(self)
        settler.apply_bypasses()

    def call(self, operation: Operation[Sent, Reply], caller: Caller, sent: Sent) -> Reply:
        reply: Reply = self.use_cases[operation](caller, sent)
        return reply

    def close(self) -> None:
        """Finish the job in hand. The others stay in the queue."""
        self.worker.stop()
        self._database.close()
