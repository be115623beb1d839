"""The command with which an agent records what a person taught it."""

from typing import Annotated

import typer

from hardwon.cli.checkouts import project_here
from hardwon.cli.guard_options import Before, Editing, Instead, Never, Require, guard_of
from hardwon.cli.options import AsJson, ProjectHere
from hardwon.cli.output import say, say_json
from hardwon.cli.parsing import Command
from hardwon.client import Memory
from hardwon.model.review import receipt_in_words

app = typer.Typer()


@app.command(cls=Command, rich_help_panel="Teach")
def lesson(
    sentence: Annotated[str, typer.Argument(help="One sentence that can be followed without the conversation.")],
    quote: Annotated[str, typer.Option(help="The person's very words. It counts once they are found in a log.")],
    supersedes: Annotated[str | None, typer.Option(help="The id of a note that the person reversed.")] = None,
    never: Never = None,
    instead: Instead = None,
    before: Before = None,
    require: Require = None,
    editing: Editing = None,
    project: ProjectHere = None,
    as_json: AsJson = False,
) -> None:
    """Record what a person just taught. The lesson and any guard are only proposed."""
    guard = guard_of(never, instead, before, require, editing)
    with Memory(project=project_here(project)) as memory:
        receipt = memory.record_lesson(sentence, quote, guard=guard, supersedes=supersedes)
    if as_json:
        say_json(receipt)
    else:
        say(receipt_in_words(receipt))
