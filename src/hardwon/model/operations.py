"""Every call that a client can make, declared once. The routes, the OpenAPI spec and both backends follow from it."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from hardwon.model.context import Context, Question
from hardwon.model.evidence import IngestNamed, IngestStatus, NextPosition, RunNamed
from hardwon.model.fields import Named, Nothing, ProjectNamed, Request
from hardwon.model.fixes import ErrorFilter, ErrorPage, Fix, FixFilter, FixPage, WrittenFix
from hardwon.model.items import Item, ItemEdit, NewOutcome, OutcomeReceipt
from hardwon.model.search import Query, ResultPage
from hardwon.model.status import StoreStatus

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

# Recall
CONTEXT = Operation("POST", "/memory/context", Question, Context, also_get=True)
QUERY = Operation("POST", "/memory/query", Query, ResultPage, also_get=True)
LIST_FIXES = Operation("GET", "/memory/fixes", FixFilter, FixPage)
LIST_ERRORS = Operation("GET", "/memory/errors", ErrorFilter, ErrorPage)

# Memory
WRITE_FIX = Operation("POST", "/memory/fixes", WrittenFix, Fix, 201)
RECORD_OUTCOME = Operation("POST", "/memory/outcomes", NewOutcome, OutcomeReceipt, 201)
GET_ITEM = Operation("GET", "/memory/items/{id}", Named, Item)
EDIT_ITEM = Operation("PATCH", "/memory/items/{id}", ItemEdit, Item)
ERASE_ITEM = Operation("DELETE", "/memory/items/{id}", Named, type(None), 204)

# Operation
STATUS = Operation("GET", "/memory/status", Nothing, StoreStatus)
ERASE_PROJECT = Operation("DELETE", "/memory/projects/{project}", ProjectNamed, type(None), 204)

ALL: dict[str, AnyOperation] = {name.lower(): one for name, one in globals().items() if isinstance(one, Operation)}
