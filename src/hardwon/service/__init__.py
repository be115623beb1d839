"""The use cases. Every way in, from HTTP to the library, calls these, and nothing else calls the store."""

from hardwon.model.access import Caller
from hardwon.model.operations import Operation, Reply, Sent
from hardwon.recall.embedding import Embedder
from hardwon.service.asking.briefs import Briefs
from hardwon.service.asking.context import Answers
from hardwon.service.asking.search import Search
from hardwon.service.chat.messages import Messages
from hardwon.service.chat.threads import Threads
from hardwon.service.decisions.kind import Decisions
from hardwon.service.dispatch import use_cases
from hardwon.service.docs.use_cases import Docs
from hardwon.service.evidence.ingests import Ingests
from hardwon.service.evidence.learning import Learner
from hardwon.service.fixes.kind import FixKind
from hardwon.service.fixes.use_cases import Fixes
from hardwon.service.index.vectors import Vectors
from hardwon.service.items.editing import Editor
from hardwon.service.items.erasure import Eraser
from hardwon.service.items.outcomes import Outcomes
from hardwon.service.items.reading import Items
from hardwon.service.jobs.worker import Worker
from hardwon.service.kinds import Kinds
from hardwon.service.notes.kind import NoteKind
from hardwon.service.procedures.kind import ProcedureKind
from hardwon.service.procedures.use_cases import Procedures
from hardwon.service.upkeep.keys import Keys
from hardwon.service.upkeep.reindexing import Reindexer
from hardwon.service.upkeep.status import Health
from hardwon.service.upkeep.transfer import Transfer
from hardwon.settings import Settings
from hardwon.store.database import open_database


class Service:
    def __init__(self, settings: Settings) -> None:
        database = self.database = open_database(settings)
        self.embedder = Embedder(settings)
        vectors = self.vectors = Vectors(database, self.embedder)
        fix_kind = FixKind(database, settings.extra_bypasses)
        self.decisions = Decisions(database)
        procedures = ProcedureKind(database.index, settings.extra_bypasses)
        kinds = Kinds(fix_kind, procedures, NoteKind(database.index), self.decisions)
        learner = Learner(database, kinds)

        self.reindexer = Reindexer(database, learner)
        self.transfer = Transfer(database)
        self.worker = Worker(
            database, learner, vectors, chores=[self.reindexer.advance, vectors.catch_up, fix_kind.age]
        )
        self.keys = Keys(database)
        self.health = Health(database, vectors)

        self.ingests = Ingests(database, kinds, on_new_job=self.worker.wake)
        self.messages = Messages(database, vectors)
        self.docs = Docs(database, vectors)
        self.eraser = Eraser(database, learner, kinds)

        self.search = Search(database, self.embedder)
        self.answers = Answers(database, self.search)
        self.briefs = Briefs(database, self.search)

        self.fixes = Fixes(database, fix_kind, vectors)
        self.procedures = Procedures(database, procedures, vectors, self.search)
        self.items = Items(database, kinds)
        self.editor = Editor(database, kinds, self.items, vectors)
        self.threads = Threads(database, kinds, self.items, vectors)
        self.outcomes = Outcomes(database, kinds)

        self.use_cases = use_cases(self)
        fix_kind.apply_bypasses()

    def call(self, operation: Operation[Sent, Reply], caller: Caller, sent: Sent) -> Reply:
        reply: Reply = self.use_cases[operation](caller, sent)
        return reply

    def close(self) -> None:
        """Finish the job in hand. The others stay in the queue."""
        self.worker.stop()
        self.database.close()
