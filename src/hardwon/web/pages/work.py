"""Earlier work, by task and by file, and the project's commands."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from starlette.responses import Response

from hardwon.model import operations as op
from hardwon.model.entities import Entity
from hardwon.model.files import FileFilter
from hardwon.model.overview import Shelf
from hardwon.web.visit import Visit


def tasks(visit: Visit) -> Response:
    if visit.query["query"].strip():
        found = visit.listed(op.QUERY, entity_type="work", query=visit.query["query"])
        return _show(visit, "work", found.results, found.next_cursor, None)
    wanted = visit.wanted(Shelf, types=["work"])
    page = visit.overview.shelf(visit.caller, wanted)
    return _show(visit, "work", page.results, page.next_cursor, partial(visit.overview.count, visit.caller, wanted))


def files(visit: Visit) -> Response:
    wanted = visit.wanted(FileFilter, **visit.query.fields("path"))
    return visit.show_list("files", *visit.service.files.most_changed(visit.caller, wanted), None)


def file(visit: Visit) -> Response:
    project = visit.query["of"] or visit.project
    known = visit.call(op.ABOUT_FILE, project=project, path=visit.query["path"])
    wanted = visit.wanted(FileFilter, project=project, path=known.path)
    return _show(visit, "file", *visit.service.files.tasks(visit.caller, wanted), None, known=known, project=project)


def commands(visit: Visit) -> Response:
    return visit.show("commands", commands=visit.listed(op.LIST_COMMANDS).commands)


def _show(
    visit: Visit,
    template: str,
    found: Sequence[Entity],
    cursor: str | None,
    total: Callable[[], int] | None,
    **values: Any,
) -> Response:
    told = visit.service.files.told(visit.caller, found)
    return visit.show_list(template, [(one, told[one.id]) for one in found if one.id in told], cursor, total, **values)
