"""The command that gives a brief."""

from typing import Annotated

import typer

from hardwon.cli.options import AsJson, Project
from hardwon.cli.output import complain, say, say_json
from hardwon.cli.parsing import Command
from hardwon.client import Memory
from hardwon.model import limits
from hardwon.model.problems import InvalidInputError

app = typer.Typer()


@app.command(cls=Command, rich_help_panel="Ask")
def brief(
    task: Annotated[list[str] | None, typer.Argument(help="In your own words. - reads standard input.")] = None,
    project: Project = None,
    max_tokens: Annotated[int, typer.Option(help="The most that the whole reply may take.")] = 2000,
    as_json: AsJson = False,
) -> None:
    """Print what to know before a task. Without one, the standing advice for AGENTS.md."""
    words = _piped() if task == ["-"] else " ".join(task or [])
    with Memory(project=project) as memory:
        found = memory.brief(words, max_tokens=max_tokens)
    if as_json:
        say_json(found)
    elif found.text:
        say(found.text)
    elif words.strip():
        complain("Nothing that is known bears on this task.")
    else:
        complain("No standing advice yet: no preference, no correction, and no fix that has worked twice.")


def _piped() -> str:
    text = typer.get_text_stream("stdin", encoding="utf-8", errors="replace").read(limits.MAX_TEXT_LENGTH)
    if not text.strip():
        raise InvalidInputError("standard input is empty: pipe the task in, or leave out - for the standing advice")
    return text
