"""Commands that gather and promote chat."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Literal

import typer

from hardwon.cli import chat_views
from hardwon.cli.options import AllowErasure, AsJson, Command, Cursor, Limit, Project
from hardwon.cli.output import complain, end_page, say, say_json
from hardwon.cli.parsing import Command as MemCommand
from hardwon.client import Memory
from hardwon.model.chat import CandidateState
from hardwon.model.problems import InvalidInputError

app = typer.Typer()
archive = typer.Typer(help="Pick the threads of a chat export that are worth a look.", no_args_is_help=True)

_PANEL = "Chat"
_WATCH_SECONDS = 1
_Kind = Literal["fix", "procedure", "correction", "pattern", "learning"]


@app.command(cls=MemCommand, rich_help_panel=_PANEL)
def sync(
    name: Annotated[str | None, typer.Argument(help="One connector of the profile. Without it, all.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Sync although the interval has not passed.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Go on, and sync each connector when it is due.")] = False,
    status: Annotated[bool, typer.Option("--status", help="Only show how the last syncs went.")] = False,
    allow_erasure: AllowErasure = False,
    as_json: AsJson = False,
) -> None:
    """Fetch what is new in chat and mail, as evidence."""
    from hardwon.connectors import syncing
    from hardwon.connectors.schedule import Occasion
    from hardwon.connectors.status import profile_statuses
    from hardwon.connectors.workspace import Workspace

    if status and (force or watch):
        raise typer.BadParameter("--status syncs nothing, so it takes neither --force nor --watch")
    workspace = Workspace.find()
    if status:
        found = profile_statuses(workspace, name)
        chat_views.show_statuses(found, as_json)
        raise typer.Exit(any(one and not one.ok for one in found.values()))
    workspace.connectors(name)  # a bad name opens no store
    with _termination_as_interrupt(), Memory(learn_in_background=False) as memory:
        occasion = Occasion.FORCED if force else Occasion.ASKED
        first = syncing.sync(memory, workspace, name, occasion, allow_erasure=allow_erasure)
        results = chat_views.show_syncs(first, as_json)
        if not watch:
            raise typer.Exit(any(not one.ok for one in results))
        with suppress(KeyboardInterrupt):
            while True:
                time.sleep(_WATCH_SECONDS)
                if due := [one for one in syncing.sync(memory, workspace, name, Occasion.WATCHED) if not one.due_at]:
                    chat_views.show_syncs(due, as_json)


@contextmanager
def _termination_as_interrupt() -> Iterator[None]:
    """So that a scheduler's time limit also ends the sync command, and leaves no half-written file."""
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


@archive.command()
def slack(
    path: Annotated[Path | None, typer.Argument(help="A zip or a folder. Defaults to AIW_SLACK_EXPORT_PATH.")] = None,
    store: Annotated[bool, typer.Option("--store", help="Also store the picked threads, to promote them.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write a Slack export's resolutions, decisions and how-tos to scripts/slack/generated/."""
    from hardwon.connectors import evidence
    from hardwon.connectors.archive import digest_export, export_path, picked_messages
    from hardwon.connectors.archive.ignoring import git_would_take
    from hardwon.connectors.workspace import Workspace

    workspace = Workspace.find()
    export = export_path(workspace, path)
    if export.exists() and git_would_take(export):
        complain(f"mem: warning: git does not ignore {export}, which is not redacted: add it to .gitignore")
    try:
        report = digest_export(workspace, export)
    except OSError as error:
        raise InvalidInputError(str(error)) from None
    if store:
        with Memory(learn_in_background=False) as memory:
            changes = evidence.store(memory, picked_messages(report), workspace.project)
        report = report.model_copy(update={"stored": changes.added})
    if as_json:
        say_json(report)
    else:
        chat_views.show_archive(report)


app.add_typer(archive, name="archive", rich_help_panel=_PANEL)


@app.command(cls=MemCommand, rich_help_panel=_PANEL)
def promote(
    id: Annotated[str | None, typer.Argument(help="Of a candidate or a message. Without it, list candidates.")] = None,
    show: Annotated[bool, typer.Option("--show", help="Only show the thread and its draft.")] = False,
    draft: Annotated[bool, typer.Option("--draft", help="Have the distiller draft it, and show that.")] = False,
    dismiss: Annotated[bool, typer.Option("--dismiss", help="Take it off the list for good.")] = False,
    kind: Annotated[_Kind | None, typer.Option(help="Defaults to what the draft fits.")] = None,
    title: Annotated[str | None, typer.Option(help="Of a note or a procedure.")] = None,
    content: Annotated[str | None, typer.Option(help="Of a note or a procedure.")] = None,
    error: Annotated[str | None, typer.Option(help="Of a fix.")] = None,
    command: Command = None,
    steps: Annotated[list[str] | None, typer.Option("--step", "-s", help="Repeat it for each.")] = None,
    propose: Annotated[bool, typer.Option("--propose", help="Leave the memory for someone to approve.")] = False,
    state: Annotated[CandidateState, typer.Option(help="Which candidates to list.")] = "open",
    project: Project = None,
    limit: Limit = 20,
    cursor: Cursor = None,
    as_json: AsJson = False,
) -> None:
    """List the chat threads that seem worth keeping, or turn one into a fix, a note or a procedure."""
    is_writing = any([kind, title, content, error, command, steps, propose])
    if (show or draft) + dismiss + is_writing > bool(id):
        raise typer.BadParameter(
            "give a thread's id, and at most one of --show, --draft, --dismiss and the memory's options"
        )
    with Memory(project=project, learn_in_background=False) as memory:
        if not id:
            page = memory.candidates(state=state, limit=limit, cursor=cursor)
            if as_json:
                return say_json(page)
            for candidate in page.candidates:
                chat_views.show_candidate(candidate)
            return end_page(page, f"No {state} candidates. `mem sync` gathers threads.")
        if show or draft:
            thread = memory.draft_thread(id) if draft else memory.thread(id)
            if draft and not thread.draft:
                complain("The model found nothing to keep in this thread.")
            return say_json(thread) if as_json else chat_views.show_thread(thread)
        if dismiss:
            dismissed = memory.dismiss(id)
            return say_json(dismissed) if as_json else say(f"Dismissed {dismissed.id}.")
        item = memory.promote(
            id, kind=kind, title=title, content=content, error=error, command=command, steps=steps, verified=not propose
        )
        return say_json(item) if as_json else chat_views.show_promoted(item)
