"""Every call that a client can make, declared once. The routes, the OpenAPI spec and both backends follow from it."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from hardwon.model.briefs import Brief, BriefRequest
from hardwon.model.chat import CandidateFilter, CandidatePage, CandidateThread, MessageBatch, Promotion, Thread
from hardwon.model.commands import CommandFilter, CommandList
from hardwon.model.commits import CommitBatch, CommitReceipt, CommitsNamed, NewCommits
from hardwon.model.context import Context, Question
from hardwon.model.decisions import DecisionOutcome, PromptPage
from hardwon.model.distilling import BatchAnswer, BatchRequest, Distilled, NextBatch, Unread, UnreadFilter
from hardwon.model.docs import DocBatch, DocFilter, DocPage
from hardwon.model.entities import Entity
from hardwon.model.evidence import IngestNamed, IngestStatus, NextPosition, RunNamed
from hardwon.model.explanations import Explanation
from hardwon.model.fields import Changes, Listing, Named, Nothing, ProjectNamed, Request
from hardwon.model.files import FileMemory
from hardwon.model.fixes import ErrorFilter, ErrorPage, Fix, FixFilter, FixPage, WrittenFix
from hardwon.model.guards import Check, CheckRequest, GuardDecision, GuardFilter, GuardPage, GuardTrial, PastStops
from hardwon.model.items import (
    ExecutionPage,
    Item,
    ItemEdit,
    LinkPage,
    NewExecution,
    NewOutcome,
    OutcomeReceipt,
    PartsOf,
    VersionPage,
)
from hardwon.model.lessons import Instructions, InstructionsReceipt, LessonReceipt, NewLesson
from hardwon.model.notes import NewNote
from hardwon.model.places import CompanionFilter, Companions
from hardwon.model.procedures import (
    NewLink,
    NewProcedure,
    Procedure,
    ProcedureFilter,
    ProcedurePage,
    ProcedureRevision,
    Skill,
    SkillNamed,
    SkillPage,
    WrittenSkill,
)
from hardwon.model.projects import MovedProject, ProjectList, ProjectMove
from hardwon.model.review import ProposalPage
from hardwon.model.search import Query, ResultPage
from hardwon.model.showings import Showings
from hardwon.model.spans import SpanCounts
from hardwon.model.status import Redacted, StoreStatus
from hardwon.model.thread_drafts import ThreadAnswer, ThreadPrompt

Sent = TypeVar("Sent", bound=Request)
Reply = TypeVar("Reply")
Method = Literal["GET", "POST", "PUT", "PATCH", "DELETE"]


@dataclass(frozen=True, eq=False)
class Operation(Generic[Sent, Reply]):
    """A field that `path` names is in the path. The others are in the body, or in the query if there is none."""

    method: Method
    path: str
    sent: type[Sent]
    reply: type[Reply]
    status: int = 200
    also_get: bool = False
    """It only reads, and takes a body because its text can be too long for a URL."""

    @property
    def path_fields(self) -> list[str]:
        return [name for name in self.sent.model_fields if f"{{{name}}}" in self.path]


AnyOperation = Operation[Any, Any]

# Evidence
RETRY_INGEST = Operation("POST", "/memory/ingest/{ingest_id}/retry", IngestNamed, IngestStatus, 202)
ERASE_INGEST = Operation("DELETE", "/memory/ingest/{ingest_id}", IngestNamed, type(None), 204)
NEXT_POSITION = Operation("GET", "/memory/next-position", RunNamed, NextPosition)
EXPLAIN = Operation("GET", "/memory/explanations/{ingest_id}", IngestNamed, Explanation)
PUT_MESSAGES = Operation("PUT", "/memory/messages", MessageBatch, Changes)
PUT_DOCS = Operation("PUT", "/memory/docs", DocBatch, Changes)
PUT_COMMITS = Operation("PUT", "/memory/commits", CommitBatch, CommitReceipt)
FIND_NEW_COMMITS = Operation("POST", "/memory/commits/new", CommitsNamed, NewCommits)
LIST_DOCS = Operation("GET", "/memory/docs", DocFilter, DocPage)

# Recall
CONTEXT = Operation("POST", "/memory/context", Question, Context, also_get=True)
QUERY = Operation("POST", "/memory/query", Query, ResultPage, also_get=True)
BRIEF = Operation("POST", "/memory/brief", BriefRequest, Brief, also_get=True)
COMPANIONS = Operation("GET", "/memory/companions", CompanionFilter, Companions)
LIST_COMMANDS = Operation("GET", "/memory/commands", CommandFilter, CommandList)
ABOUT_FILE = Operation("GET", "/memory/file", CompanionFilter, FileMemory)
LIST_FIXES = Operation("GET", "/memory/fixes", FixFilter, FixPage)
LIST_ERRORS = Operation("GET", "/memory/errors", ErrorFilter, ErrorPage)
COUNT_SPANS = Operation("POST", "/memory/span-counts", SpanCounts, type(None), 204)
PUT_SHOWINGS = Operation("PUT", "/memory/showings", Showings, Changes)

# Memory
WRITE_FIX = Operation("POST", "/memory/fixes", WrittenFix, Fix, 201)
WRITE_NOTE = Operation("POST", "/memory/notes", NewNote, Item, 201)
CONCLUDE_DECISION = Operation("PATCH", "/memory/decisions/{id}", DecisionOutcome, Entity)
LIST_PROMPTS = Operation("GET", "/memory/prompts", Listing, PromptPage)
RECORD_OUTCOME = Operation("POST", "/memory/outcomes", NewOutcome, OutcomeReceipt, 201)
GET_ITEM = Operation("GET", "/memory/items/{id}", Named, Item)
EDIT_ITEM = Operation("PATCH", "/memory/items/{id}", ItemEdit, Item)
ERASE_ITEM = Operation("DELETE", "/memory/items/{id}", Named, type(None), 204)

# Lessons and guards
RECORD_LESSON = Operation("POST", "/memory/lessons", NewLesson, LessonReceipt, 202)
PUT_INSTRUCTIONS = Operation("PUT", "/memory/instructions", Instructions, InstructionsReceipt)
LIST_PROPOSALS = Operation("GET", "/memory/proposals", Listing, ProposalPage)
CHECK = Operation("POST", "/memory/check", CheckRequest, Check)
LIST_GUARDS = Operation("GET", "/memory/guards", GuardFilter, GuardPage)
TRY_GUARD = Operation("POST", "/memory/check/past", GuardTrial, PastStops)
DECIDE_GUARD = Operation("POST", "/memory/guards/{id}", GuardDecision, Item)

# The distiller
COUNT_UNREAD = Operation("GET", "/memory/distill", UnreadFilter, Unread)
NEXT_BATCH = Operation("POST", "/memory/distill", BatchRequest, NextBatch)
ANSWER_BATCH = Operation("POST", "/memory/distill/{id}", BatchAnswer, Distilled)
GET_THREAD_PROMPT = Operation("GET", "/memory/candidates/{id}/prompt", Named, ThreadPrompt)
DRAFT_THREAD = Operation("POST", "/memory/candidates/{id}/draft", ThreadAnswer, CandidateThread)

# Skills and procedures
LIST_SKILLS = Operation("GET", "/memory/skills", Listing, SkillPage)
GET_SKILL = Operation("GET", "/memory/skills/{name}", SkillNamed, Skill)
WRITE_SKILL = Operation("PUT", "/memory/skills/{name}", WrittenSkill, Procedure)
CREATE_PROCEDURE = Operation("POST", "/api/v1/procedures/", NewProcedure, Procedure, 201)
LIST_PROCEDURES = Operation("GET", "/api/v1/procedures/", ProcedureFilter, ProcedurePage)
GET_PROCEDURE = Operation("GET", "/api/v1/procedures/{id}", Named, Procedure)
REVISE_PROCEDURE = Operation("PUT", "/api/v1/procedures/{id}", ProcedureRevision, Procedure)
ERASE_PROCEDURE = Operation("DELETE", "/api/v1/procedures/{id}", Named, type(None), 204)
LIST_VERSIONS = Operation("GET", "/api/v1/procedures/{id}/versions", PartsOf, VersionPage)
LIST_EXECUTIONS = Operation("GET", "/api/v1/procedures/{id}/executions", PartsOf, ExecutionPage)
RECORD_EXECUTION = Operation("POST", "/api/v1/procedures/{id}/executions", NewExecution, OutcomeReceipt, 201)
LIST_LINKS = Operation("GET", "/api/v1/procedures/{id}/links", PartsOf, LinkPage)
ADD_LINK = Operation("POST", "/api/v1/procedures/{id}/links", NewLink, LinkPage, 201)

# Chat
LIST_CANDIDATES = Operation("GET", "/memory/candidates", CandidateFilter, CandidatePage)
GET_THREAD = Operation("GET", "/memory/candidates/{id}", Named, Thread)
PROMOTE = Operation("POST", "/memory/candidates/{id}/promote", Promotion, Item, 201)
DISMISS = Operation("POST", "/memory/candidates/{id}/dismiss", Named, CandidateThread)

# Operation
STATUS = Operation("GET", "/memory/status", Nothing, StoreStatus)
LIST_PROJECTS = Operation("GET", "/memory/projects", Nothing, ProjectList)
RENAME_PROJECT = Operation("POST", "/memory/projects/rename", ProjectMove, MovedProject)
JOIN_PROJECTS = Operation("POST", "/memory/projects/join", ProjectMove, MovedProject)
REDACT = Operation("POST", "/memory/redact", Nothing, Redacted)
ERASE_PROJECT = Operation("DELETE", "/memory/projects/{project}", ProjectNamed, type(None), 204)

ALL: dict[str, AnyOperation] = {name.lower(): one for name, one in globals().items() if isinstance(one, Operation)}
