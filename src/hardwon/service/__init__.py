"""The use cases. Every way in, from HTTP to the library, calls these, and nothing else calls the store."""

from hardwon.model.access import Caller
from hardwon.model.operations import Operation, Reply, Sent
from hardwon.recall.embedding import Embedder
from hardwon.service.briefs import Briefs
from hardwon.service.context import Answers
from hardwon.service.decisions import Decisions
from hardwon.service.dispatch import use_cases
from hardwon.service.docs import Docs
from hardwon.service.editing import Editor
from hardwon.service.erasure import Eraser
from hardwon.service.fixes import Fixes
from hardwon.service.indexing import Indexer
from hardwon.service.ingests import Ingests
from hardwon.service.items import Items
from hardwon.service.keepers import Keepers
from hardwon.service.keys import Keys
from hardwon.service.learning import Learner
from hardwon.service.messages import Messages
from hardwon.service.notes import NoteKeeper
from hardwon.service.outcomes import Outcomes
from hardwon.service.procedure_keeping import ProcedureKeeper
from hardwon.service.procedures import Procedures
from hardwon.service.promotion import Promoter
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
        database = self.database = open_database(settings)
        self.embedder = Embedder(settings)
        indexer = self.indexer = Indexer(database, self.embedder)
        settler = Settler(database, settings.extra_bypasses)
        self.decisions = Decisions(database)
        procedures = ProcedureKeeper(database.index, settings.extra_bypasses)
        keepers = Keepers(settler, procedures, NoteKeeper(database.index), self.decisions)
        learner = Learner(database, keepers)

        self.reindexer = Reindexer(database, learner)
        self.transfer = Transfer(database)
        self.worker = Worker(database, learner, indexer, chores=[self.reindexer.advance, indexer.catch_up, settler.age])
        self.keys = Keys(database)
        self.health = Health(database, indexer)

        self.ingests = Ingests(database, keepers, on_new_job=self.worker.wake)
        self.messages = Messages(database, indexer)
        self.docs = Docs(database, indexer)
        self.eraser = Eraser(database, learner, keepers)

        self.search = Search(database, self.embedder)
        self.answers = Answers(database, self.search)
        self.briefs = Briefs(database, self.search)

        self.fixes = Fixes(database, settler, indexer)
        self.procedures = Procedures(database, procedures, indexer, self.search)
        self.items = Items(database, keepers)
        self.editor = Editor(database, keepers, self.items, indexer)
        self.promoter = Promoter(database, keepers, self.items, indexer)
        self.outcomes = Outcomes(database, keepers)

        self.use_cases = use_cases(self)
        settler.apply_bypasses()

    def call(self, operation: Operation[Sent, Reply], caller: Caller, sent: Sent) -> Reply:
        reply: Reply = self.use_cases[operation](caller, sent)
        return reply

    def close(self) -> None:
        """Finish the job in hand. The others stay in the queue."""
        self.worker.stop()
        self.database.close()
