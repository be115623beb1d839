"""Commands that ask."""

from typing import Annotated

import typer

from hardwon.cli import views
from hardwon.cli.explain import show_withheld
from hardwon.cli.options import AsJson, Command, Cursor, Error, Id, Limit, Project, Tool, given_or_piped
from hardwon.cli.output import complain, counted, end_page, say, say_json
from hardwon.client import Memory
from hardwon.model.context import Seen
from hardwon.model.entities import EntityType
from hardwon.model.fixes import Status

_Time = Annotated[str | None, typer.Option(help="An ISO 8601 time or date.")]


def context(
    error: Error,
    command: Command = None,
    tool: Tool = None,
    project: Project = None,
    widen: Annotated[bool, typer.Option("--widen", help="Add fixes that worked in two other projects.")] = False,
    limit: Limit = 3,
    why: Annotated[
        bool, typer.Option("--why", help="Add the nearest fixes that were withheld, and by which rule.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Print what fixed this error, or a similar one."""
    text = given_or_piped(error)
    with Memory(project=project) as memory:
        answer = memory.context(text, tool=tool, command=command, widen=widen, limit=limit, why=why)
    if as_json:
        say_json(answer)
    elif answer.matches:
        say("\n\n".join(filter(None, (answer.tier_1, answer.tier_2, answer.tier_3))))
    elif answer.is_withheld and not why:
        complain("No fix is trusted for this error. `--why` shows those that were withheld.")
    else:
        complain(_without_a_fix(answer.seen))
    if why and not as_json:
        show_withheld(answer.withheld or [])


def query(
    words: Annotated[list[str] | None, typer.Argument(help="Without any, the newest come first.")] = None,
    project: Project = None,
    entity_type: Annotated[EntityType | None, typer.Option("--type", help="Only this kind.")] = None,
    tool: Tool = None,
    source: Annotated[str | None, typer.Option(help="Only what came from here, such as transcript:ci.")] = None,
    since: _Time = None,
    until: _Time = None,
    status: Annotated[Status, typer.Option(help="proposed lists what waits for approval.")] = "active",
    needs_review: Annotated[bool, typer.Option("--needs-review", help="Only memories whose evidence changed.")] = False,
    limit: Limit = 10,
    cursor: Cursor = None,
    as_json: AsJson = False,
) -> None:
    """Search everything, by words and by meaning."""
    with Memory(project=project) as memory:
        page = memory.query(
            " ".join(words or []),
            entity_type=entity_type,
            tool=tool,
            source=source,
            since=since,
            until=until,
            status=status,
            needs_review=needs_review,
            limit=limit,
            cursor=cursor,
        )
    if as_json:
        say_json(page)
        return
    for result in page.results:
        views.show_result(result)
    end_page(page, "Nothing was found.")
    if page.count and status == "proposed":
        complain("Approve one with `mem edit ID --status active`, or turn it down with `--status retired`.")


def fixes(
    project: Project = None,
    tool: Tool = None,
    ingest_id: Annotated[str | None, typer.Option(help="Only what this run taught.")] = None,
    status: Annotated[Status | None, typer.Option(help="Only fixes with this status.")] = None,
    limit: Limit = 30,
    cursor: Cursor = None,
    as_json: AsJson = False,
) -> None:
    """List fixes, the best proved first."""
    with Memory(project=project) as memory:
        page = memory.fixes(tool=tool, ingest_id=ingest_id, status=status, limit=limit, cursor=cursor)
    if as_json:
        say_json(page)
        return
    for fix in page.fixes:
        views.show_fix(fix)
    end_page(page, "No fixes. They are learned from the runs that `mem ingest` stores.")


def errors(
    project: Project = None,
    solved: Annotated[bool | None, typer.Option("--solved/--unsolved", help="Only with, or without, a fix.")] = None,
    limit: Limit = 30,
    cursor: Cursor = None,
    as_json: AsJson = False,
) -> None:
    """List the errors that runs met, most frequent first."""
    with Memory(project=project) as memory:
        page = memory.errors(solved=solved, limit=limit, cursor=cursor)
    if as_json:
        say_json(page)
        return
    for error in page.errors:
        views.show_error(error)
    end_page(page, "No errors.")


def show(id: Id, as_json: AsJson = False) -> None:
    """Show a memory, a record, a message or a doc in full."""
    with Memory() as memory:
        item = memory.get(id)
    if as_json:
        say_json(item)
    else:
        views.show_item(item)


def _without_a_fix(seen: Seen) -> str:
    met = f" It was met in {counted(seen.runs, 'run')}" if seen.runs else ""
    retried = f", and passed on a plain retry in {seen.passed_on_retry}" if seen.passed_on_retry else ""
    return f"No fix is known for this error.{met}{retried}{'.' if met else ''}"
