"""What `hardwon` exports. Every other module is private, and may change in any release."""

from hardwon.client import AsyncMemory, Memory
from hardwon.coordination import CKS, MemoryCacheManager, MemoryCoordinator, format_memories
from hardwon.model.briefs import Brief, BriefEntry
from hardwon.model.chat import CandidatePage, CandidateThread, Message, Thread
from hardwon.model.commands import CommandList, ProjectCommand
from hardwon.model.commits import Commit, CommitReceipt
from hardwon.model.context import Context, Match
from hardwon.model.decisions import Prompt, PromptPage
from hardwon.model.distillations import Distillation
from hardwon.model.distilling import Unread
from hardwon.model.docs import Doc, DocPage
from hardwon.model.entities import Entity
from hardwon.model.evidence import Ingest, IngestStatus, Record
from hardwon.model.fields import Changes
from hardwon.model.files import FileMemory
from hardwon.model.fixes import ErrorPage, Fix, FixPage, KnownError
from hardwon.model.guards import Check, Guard, GuardPage, PastStops
from hardwon.model.items import Execution, ExecutionPage, Item, LinkPage, OutcomeReceipt
from hardwon.model.lessons import InstructionsReceipt, LessonReceipt
from hardwon.model.places import Companions
from hardwon.model.problems import (
    ConflictError,
    ForbiddenError,
    HardwonError,
    InvalidInputError,
    NotFoundError,
    RateLimitedError,
    StaleError,
    TooLargeError,
    UnauthorizedError,
    UnavailableError,
)
from hardwon.model.procedures import Procedure, ProcedurePage, ProcedureStep, Skill, SkillPage, SkillSummary
from hardwon.model.projects import MovedProject, ProjectList
from hardwon.model.review import ProposalPage
from hardwon.model.search import Result, ResultPage
from hardwon.model.status import StoreStatus
from hardwon.model.work import EarlierWork, Work

__all__ = [
    "CKS",
    "AsyncMemory",
    "Brief",
    "BriefEntry",
    "CandidatePage",
    "CandidateThread",
    "Changes",
    "Check",
    "CommandList",
    "Commit",
    "CommitReceipt",
    "Companions",
    "ConflictError",
    "Context",
    "Distillation",
    "Doc",
    "DocPage",
    "EarlierWork",
    "Entity",
    "ErrorPage",
    "Execution",
    "ExecutionPage",
    "FileMemory",
    "Fix",
    "FixPage",
    "ForbiddenError",
    "Guard",
    "GuardPage",
    "HardwonError",
    "Ingest",
    "IngestStatus",
    "InstructionsReceipt",
    "InvalidInputError",
    "Item",
    "KnownError",
    "LessonReceipt",
    "LinkPage",
    "Match",
    "Memory",
    "MemoryCacheManager",
    "MemoryCoordinator",
    "Message",
    "MovedProject",
    "NotFoundError",
    "OutcomeReceipt",
    "PastStops",
    "Procedure",
    "ProcedurePage",
    "ProcedureStep",
    "ProjectCommand",
    "ProjectList",
    "Prompt",
    "PromptPage",
    "ProposalPage",
    "RateLimitedError",
    "Record",
    "Result",
    "ResultPage",
    "Skill",
    "SkillPage",
    "SkillSummary",
    "StaleError",
    "StoreStatus",
    "Thread",
    "TooLargeError",
    "UnauthorizedError",
    "UnavailableError",
    "Unread",
    "Work",
    "format_memories",
]
