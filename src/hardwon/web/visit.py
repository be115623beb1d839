"""One request for a page: who asks, about which project, and how to answer."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from hardwon.model import fields
from hardwon.model.access import DEFAULT_PROJECT, DEFAULT_TENANT, Caller
from hardwon.model.guards import GuardProposal
from hardwon.model.items import Item
from hardwon.model.operations import GET_ITEM, Operation, Reply, Sent
from hardwon.model.overview import Waiting
from hardwon.model.problems import InvalidInputError
from hardwon.model.submits import Receipt
from hardwon.service import Service
from hardwon.service.cursors import paged, read_offset
from hardwon.service.evidence.transcripts import Transcripts
from hardwon.service.upkeep.overview import Overview
from hardwon.web import states
from hardwon.web.differences import Conflict
from hardwon.web.forms import Form
from hardwon.web.paging import Span, Trail
from hardwon.web.rendering import render
from hardwon.web.sessions import FormToken, session_key

R = TypeVar("R", bound=fields.Request)
T = TypeVar("T")

PAGE_SIZE = 25


class Visit:
    def __init__(self, request: Request, service: Service, form: Form) -> None:
        self.request = request
        self.service = service
        self.overview = Overview(service.database, service.embedder)
        self.transcripts = Transcripts(service.database)
        self.form = form
        self.query = Form(request.query_params.multi_items())
        self.token = FormToken(request)
        self.is_post = request.method == "POST"
        self.began = datetime.now(UTC)
        self.conflict: Conflict | None = None
        self.project = self.query["project"] or None
        self.picks_tenant: bool = getattr(request.state, "picks_tenant", False)

    # Who asks

    @property
    def caller(self) -> Caller:
        caller: Caller = self.request.state.caller
        return caller

    @property
    def may_contribute(self) -> bool:
        return self.caller.rights != "read"

    @property
    def may_curate(self) -> bool:
        return self.caller.rights == "full"

    @property
    def is_signed_in(self) -> bool:
        return bool(session_key(self.request))

    @property
    def key_name(self) -> str | None:
        return self.service.keys.name_of(key) if (key := session_key(self.request)) else None

    # What about

    @property
    def id(self) -> str:
        return self.query["id"] or str(self.request.path_params["id"])

    @cached_property
    def projects(self) -> list[str]:
        return self.overview.projects(self.caller)

    @property
    def home_project(self) -> str:
        """Where a new memory goes unless its form says otherwise. Among several, that is the person's to choose."""
        known = self.caller.projects or self.projects or [DEFAULT_PROJECT]
        return self.project or (known[0] if len(known) == 1 else "")

    def chosen_project(self) -> str:
        """Of a form that writes a new memory."""
        if project := self.form["project"].strip() or self.home_project:
            return project
        self.form["project"] = ""
        raise InvalidInputError("project: choose the project that it belongs to")

    @cached_property
    def guards_from_fixes(self) -> list[GuardProposal]:
        return self.service.guard_previews.from_fixes(self.caller, self.project)

    @cached_property
    def waiting(self) -> Waiting:
        stored = self.overview.waiting(self.caller, self.project)
        return stored.model_copy(update={"proposed": stored.proposed + len(self.guards_from_fixes)})

    @cached_property
    def receipt(self) -> Receipt | None:
        """Of the form that led to this page."""
        return self.service.submits.receipt(self.caller, self.query["done"]) if self.query["done"] else None

    def wanted(self, shape: type[R], **given: object) -> R:
        """A page of a list, in the chosen project."""
        listing = {"project": self.project, "cursor": self.query["cursor"], "limit": PAGE_SIZE}
        return shape.parse({name: value for name, value in listing.items() if name in shape.model_fields} | given)

    def part(self, whole: Sequence[T], name: str = "cursor", limit: int = 10) -> tuple[list[T], str | None]:
        """A page of a list that is at hand, by the cursor in the parameter `name`, and the next cursor."""
        wanted = self.wanted(fields.Listing, cursor=self.query[name], limit=limit)
        found, marks = paged(wanted, lambda offset, count: whole[offset : offset + count])
        return found, marks["next_cursor"]

    def call(self, operation: Operation[Sent, Reply], **sent: object) -> Reply:
        return self.service.call(operation, self.caller, operation.sent.model_validate(sent))

    def listed(self, operation: Operation[Sent, Reply], **given: object) -> Reply:
        return self.service.call(operation, self.caller, self.wanted(operation.sent, **given))

    def item(self, id: str | None = None) -> Item:
        return self.call(GET_ITEM, id=id or self.id)

    def replaced_by(self, item: Item) -> Item | None:
        """The note that is retired once this one is active."""
        old = self.item(item.supersedes) if item.supersedes and item.status != "active" else None
        return old if old and old.status != "retired" else None

    def state_of(self, item: Item) -> Form:
        return states.of_item(item, self.replaced_by(item))

    # The answer

    def url(self, path: str, id: str | None = None, /, **params: object) -> str:
        """It stays in the chosen tenant and project."""
        if id in (".", ".."):  # a browser would resolve these, however they are quoted
            id, params = "-", {"id": id, **params}
        given = {"tenant": chosen_tenant(self.request), "project": self.project, **params}
        query = urlencode({name: value for name, value in given.items() if value not in (None, "")})
        return path + ("" if id is None else f"/{quote(id, safe='')}") + (query and f"?{query}")

    def here(self, **changes: object) -> str:
        """This view, with some of its parameters changed."""
        params = {**self.request.query_params, "done": None, **changes}
        return self.url(self.request.scope["raw_path"].decode("latin-1"), **params)

    def show(self, template: str, **values: Any) -> Response:
        values = {"v": self, "form": self.form, **values}
        response = render(self.request, template, values["form"].status, values)
        self.token.keep(response)
        return response

    def show_list(
        self,
        template: str,
        rows: Sequence[object],
        next_cursor: str | None,
        total: Callable[[], int] | None,
        **values: Any,
    ) -> Response:
        """A last page that has been emptied leads to the one before it. `total` is asked only if need be."""
        if self.query["cursor"] and not rows:
            return RedirectResponse(self.here(**Trail(self.query).back(), done=self.query["done"]), 303)
        start = None
        with suppress(InvalidInputError):  # such a cursor marks a time
            start = read_offset(self.query["cursor"])
        counted = total() if total and next_cursor else None if next_cursor or start is None else start + len(rows)
        return self.show(template, rows=rows, span=Span(next_cursor, start, len(rows), counted), **values)

    def go(self, path: str, id: str | None = None, /, **params: object) -> Response:
        return RedirectResponse(self.url(path, id, **params), 303)


def chosen_tenant(request: Request) -> str | None:
    """The one that links must name. None where a key or a gateway decides, or where nobody was let in."""
    caller: Caller | None = getattr(request.state, "caller", None)
    is_chosen = getattr(request.state, "picks_tenant", False)
    return caller.tenant if caller and is_chosen and caller.tenant != DEFAULT_TENANT else None


def own_url(sent: str) -> str | None:
    """None if it could lead to another site."""
    return sent if sent.startswith("/") and sent[1:2] not in ("/", "\\") and sent.isprintable() else None
