"""Ask about an error, or search everything."""

from typing import get_args

from starlette.responses import Response

from hardwon.model import operations as op
from hardwon.model.entities import EntityType
from hardwon.redaction import redact
from hardwon.web.visit import PAGE_SIZE, Visit

_QUESTION = "error", "command", "tool", "widen"
_MAX_URL_LENGTH = 6000
"""Common proxies refuse a request line of over 8 KB."""


def ask(visit: Visit) -> Response:
    """A question is posted, so that its secrets are out before it becomes a URL."""
    form, answer = visit.form if visit.is_post else visit.query, None
    asked = form.fields(*_QUESTION)
    if visit.is_post and asked["error"] and sum(map(len, asked.values())) < _MAX_URL_LENGTH:
        clean = {name: redact(text) for name, text in asked.items()}
        if len(visit.url("/ask", **clean)) < _MAX_URL_LENGTH:
            return visit.go("/ask", **clean)
    if visit.is_post or asked["error"]:
        with form.checked():
            answer = visit.call(op.CONTEXT, project=visit.project, why=True, counted=False, **asked)
    return visit.show("ask", form=form, answer=answer)


def search(visit: Visit) -> Response:
    form = visit.query
    wanted = form.fields("query", "entity_type", "tool", "source", "since", "until", "status", "cursor")
    if len(wanted["until"]) == len("2026-03-02"):
        wanted["until"] += "T23:59:59.999999"
    with form.checked():
        page = visit.call(op.QUERY, project=visit.project, limit=PAGE_SIZE, **wanted)
        return visit.show_list("search", page.results, page.next_cursor, None, form=form, types=get_args(EntityType))
    return visit.show("search", form=form, rows=None, types=get_args(EntityType))
