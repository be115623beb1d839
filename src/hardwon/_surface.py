"""What `hardwon` exports. Every other module is private, and may change in any release."""

from hardwon.client import AsyncMemory, Memory
from hardwon.model.context import Context, Match
from hardwon.model.evidence import Ingest, IngestStatus, Record
from hardwon.model.fixes import ErrorPage, Fix, FixPage, KnownError
from hardwon.model.items import Item, OutcomeReceipt
from hardwon.model.problems import (
    ConflictError,
    ForbiddenError,
    HardwonError,
    InvalidInputError,
    NotFoundError,
    RateLimitedError,
    TooLargeError,
    UnauthorizedError,
    UnavailableError,
)
from hardwon.model.search import Result, ResultPage
from hardwon.model.status import StoreStatus

__all__ = [
    "AsyncMemory",
    "ConflictError",
    "Context",
    "ErrorPage",
    "Fix",
    "FixPage",
    "ForbiddenError",
    "HardwonError",
    "Ingest",
    "IngestStatus",
    "InvalidInputError",
    "Item",
    "KnownError",
    "Match",
    "Memory",
    "NotFoundError",
    "OutcomeReceipt",
    "RateLimitedError",
    "Record",
    "Result",
    "ResultPage",
    "StoreStatus",
    "TooLargeError",
    "UnauthorizedError",
    "UnavailableError",
]
