"""The use cases. Every way in, from HTTP to the library, calls these, and nothing else calls the store."""

from hardwon.model.access import Caller
from hardwon.model.operations import ERASE_PROJECT, Operation, Reply, Sent
from hardwon.recall.embedding import Embedder
from hardwon.service.asking.answers import Answers
from hardwon.service.asking.search import Search
from hardwon.service.chat.drafts import ThreadDrafts
from hardwon.service.chat.messages import Messages
from hardwon.service.chat.threads import Threads
from hardwon.service.commands.use_cases import Commands
from hardwon.service.commits.use_cases import Commits
from hardwon.service.decisions.kind import DecisionKind
from hardwon.service.decisions.use_cases import Decisions
from hardwon.service.dispatch import use_cases
from hardwon.service.docs.use_cases import Docs
from hardwon.service.evidence.explanations import Explanations
from hardwon.service.evidence.ingests import Ingests
from hardwon.service.evidence.learning import Learner
from hardwon.service.evidence.spans import Spans
from hardwon.service.fixes.kind import FixKind
from hardwon.service.fixes.use_cases import Fixes
from hardwon.service.guards.previews import GuardPreviews
from hardwon.service.guards.use_cases import GuardDecisions, Guards
from hardwon.service.index.vectors import Vectors
from hardwon.service.items.editing import Editor
from hardwon.service.items.erasure import Eraser
from hardwon.service.items.outcomes import Outcomes
from hardwon.service.items.reading import Items
from hardwon.service.items.review import Review
from hardwon.service.jobs.worker import Worker
from hardwon.service.kinds import Kinds
from hardwon.service.lessons.batches import Batches
from hardwon.service.lessons.kind import LessonKind
from hardwon.service.lessons.meanings import Meanings
from hardwon.service.lessons.use_cases import Lessons
from hardwon.service.notes.use_cases import Notes
from hardwon.service.places.use_cases import Places
from hardwon.service.procedures.kind import ProcedureKind
from hardwon.service.procedures.use_cases import Procedures
from hardwon.service.projects.use_cases import Projects
from hardwon.service.showings.answers import AnswerCounter
from hardwon.service.showings.effects import Effects
from hardwon.service.showings.reports import Reports
from hardwon.service.submits import Submits
from hardwon.service.upkeep.keys import Keys
from hardwon.service.upkeep.redacting import Redactor
from hardwon.service.upkeep.reindexing import Reindexer
from hardwon.service.upkeep.status import Health
from hardwon.service.upkeep.transfer import Transfer
from hardwon.service.upkeep.upgrading import Upgrade
from hardwon.service.work.files import Files
from hardwon.service.work.kind import WorkKind
from hardwon.service.work.pitfalls import Distilling
from hardwon.settings import Settings
from hardwon.store.database import open_database


class Service:
    def __init__(self, settings: Settings) -> None:
        database = self.database = open_database(settings)
        self.embedder = Embedder(settings)
        vectors = self.vectors = Vectors(database, self.embedder)
        meanings = Meanings(self.embedder)
        # Every kind of memory is registered here, in the order of the standing advice.
        kinds = Kinds(
            procedures := ProcedureKind(database.index, settings.extra_bypasses),
            notes := LessonKind(database.index, meanings, approves_repeats=settings.approve_repeats),
            fixes := FixKind(database, settings.extra_bypasses, procedures.follow_fix),
            decisions := DecisionKind(database.index),
            work := WorkKind(database.index),
        )
        self.commands = Commands(database)
        learner = Learner(database, kinds, self.commands)

        self.reindexer = Reindexer(database, kinds, learner)
        self.upgrade = Upgrade(database, kinds, learner, vectors)
        self.redactor = Redactor(database, self.upgrade, self.reindexer, vectors)
        self.transfer = Transfer(database)
        chores = [self.upgrade.advance, self.reindexer.advance, vectors.catch_up, fixes.age]
        self.worker = Worker(database, learner, vectors, chores)
        self.keys = Keys(database)
        self.health = Health(database, vectors)

        self.ingests = Ingests(database, decisions, procedures, on_new_job=self.worker.wake)
        self.spans = Spans(database, self.ingests)
        self.explanations = Explanations(database)
        self.messages = Messages(database, vectors)
        self.docs = Docs(database, vectors)
        self.commits = Commits(database, work, vectors)

        self.search = Search(database, self.embedder)
        self.places = Places(database)
        self.files = Files(database)
        self.answers = Answers(database, self.embedder, kinds, self.commands)

        self.items = Items(database, kinds)
        self.editor = Editor(database, kinds, self.items, vectors)
        self.outcomes = Outcomes(database, kinds)
        self.projects = Projects(database, kinds, work, learner)
        self.eraser = Eraser(database, learner, kinds)

        self.fixes = Fixes(database, fixes, vectors)
        self.procedures = Procedures(database, procedures, vectors, self.search)
        self.notes = Notes(database, notes, self.items, vectors)
        self.decisions = Decisions(database, decisions)
        self.threads = Threads(database, fixes, procedures, notes, self.items, vectors)
        self.thread_drafts = ThreadDrafts(database)
        self.lessons = Lessons(database, notes, meanings, vectors)
        self.batches = Distilling(database, Batches(database, notes, meanings, vectors), notes, vectors)
        self.guards = Guards(database)
        self.guard_decisions = GuardDecisions(database, notes, self.items, vectors)
        self.guard_previews = GuardPreviews(database)
        self.review = Review(database, self.items, settings.extra_bypasses)

        self.submits = Submits(database)
        self.reports = Reports(database)
        self.answer_counter = AnswerCounter(database)
        self.effects = Effects(database, kinds)

        self.use_cases = use_cases(self)
        self.redactor.note_rules()
        fixes.apply_bypasses()

    def call(self, operation: Operation[Sent, Reply], caller: Caller, sent: Sent) -> Reply:
        if operation is not ERASE_PROJECT:  # a former name must not erase all that was joined since
            sent = self.projects.as_named_now(caller, sent)
        reply: Reply = self.use_cases[operation](caller, sent)
        self.answer_counter.note(caller, sent, reply)
        return reply

    def close(self) -> None:
        """Finish the job in hand. The others stay in the queue."""
        self.worker.stop()
        self.answer_counter.flush()
        self.database.close()
