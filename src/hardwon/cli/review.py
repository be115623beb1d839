"""The command that decides on proposals."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from hardwon.cli.checkouts import project_here, share_instructions
from hardwon.cli.options import AsJson, Cursor, Limit, ProjectHere
from hardwon.cli.output import complain, counted, say, say_json
from hardwon.cli.parsing import Command
from hardwon.cli.review_choices import GuardFromFixes, approval_alone, decide
from hardwon.cli.review_dialogue import Dialogue
from hardwon.cli.review_keys import has_terminal
from hardwon.cli.review_views import one_line, show_proposal
from hardwon.client import Memory
from hardwon.model.problems import NotFoundError, StaleError
from hardwon.model.review import Proposal
from hardwon.settings import Settings

app = typer.Typer()


@app.command(cls=Command, rich_help_panel="Curate")
def review(
    project: ProjectHere = None,
    everywhere: Annotated[bool, typer.Option("--everywhere", help="All projects, and not this repository's.")] = False,
    all_: Annotated[bool, typer.Option("--all", help="Approve every lesson unread. No guard goes on or off.")] = False,
    limit: Limit = 100,
    cursor: Cursor = None,
    as_json: AsJson = False,
) -> None:
    """Approve, reword or dismiss what is proposed, with one key each. Without a terminal, list it."""
    if everywhere and (project or Settings.read().project):
        raise typer.BadParameter("--everywhere does not go with --project or MEM_PROJECT")
    own = project_here(project)
    with Memory(project="" if everywhere else own, learn_in_background=False) as memory:
        if own:
            share_instructions(memory, own, [Path()], project)
        if all_:
            _approve_lessons(memory, as_json)
            return
        page = memory.proposals(limit=limit, cursor=cursor)
        if as_json:
            say_json(page)
            return
        waiting = [*page.proposals, *([] if page.next_cursor else _guards_from_fixes(memory))]
        if not waiting:
            complain(_nothing_waits(None if everywhere else own))
        elif has_terminal():
            Dialogue(memory, waiting).run()
            _say_rest(memory)
        else:
            _list(waiting, page.next_cursor)


def _guards_from_fixes(memory: Memory) -> list[Proposal]:
    return [GuardFromFixes.of(one) for one in memory.guards().proposals if one.origin == "fixes"]


def _nothing_waits(project: str | None) -> str:
    if not project:
        return "Nothing waits for review."
    hint = "" if Settings.read().project else " `mem review --everywhere` looks in all projects."
    return f"Nothing waits for review in {project}.{hint}"


def _list(waiting: list[Proposal], next_cursor: str | None) -> None:
    for number, proposal in enumerate(waiting, start=1):
        show_proposal(proposal, f"{number} of {len(waiting)}")
        say()
    if next_cursor:
        complain(f"There are more: add --cursor {next_cursor}")
    complain("Run `mem review` in a terminal to decide on each with one key.")


def _approve_lessons(memory: Memory, as_json: bool) -> None:
    approved = []
    for lesson in list(_lessons(memory)):
        if lesson.status != "proposed" or (lesson.replaces and lesson.replaces.guard):
            continue
        try:
            approved.append(decide(memory, lesson, approval_alone(lesson)).after)
        except (StaleError, NotFoundError):
            continue
        if not as_json:
            retired = f" It retires {lesson.replaces.id}." if lesson.replaces else ""
            say(f"{lesson.id}: {one_line(lesson)}{retired}")
    if as_json:
        say_json(approved)
    else:
        say(f"Approved {counted(len(approved), 'lesson')}.")
        _say_rest(memory)


def _lessons(memory: Memory) -> Iterator[Proposal]:
    """They come first, so the first page that holds something else is the last."""
    cursor = None
    while True:
        page = memory.proposals(cursor=cursor)
        yield from (one for one in page.proposals if one.is_lesson)
        if not (cursor := page.next_cursor) or not page.proposals[-1].is_lesson:
            return


def _say_rest(memory: Memory) -> None:
    total = memory.proposals(limit=1).total + len(_guards_from_fixes(memory))
    say(f"{counted(total, 'proposal')} still {'waits' if total == 1 else 'wait'}." if total else "Nothing else waits.")
