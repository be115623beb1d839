"""The command that gives a brief."""

from pathlib import Path
from typing import Annotated

import typer

from hardwon.checkouts.folders import checkout_for
from hardwon.cli.checkouts import project_here, share_instructions
from hardwon.cli.options import AsJson, Project
from hardwon.cli.output import complain, counted, say, say_json
from hardwon.cli.parsing import Command
from hardwon.client import Memory
from hardwon.importing.advice_files import write_advice
from hardwon.model import limits
from hardwon.model.access import DEFAULT_PROJECT
from hardwon.model.problems import InvalidInputError

app = typer.Typer()


@app.command(cls=Command, rich_help_panel="Ask")
def brief(
    task: Annotated[list[str] | None, typer.Argument(help="In your own words. - reads standard input.")] = None,
    project: Project = None,
    max_tokens: Annotated[int, typer.Option(help="The most that the whole reply may take.")] = 2000,
    write: Annotated[
        Path | None, typer.Option(help="Keep the standing advice in a marked block of this file, such as AGENTS.md.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print what to know before a task. Without one, the standing advice for AGENTS.md."""
    if write:
        if task:
            raise typer.BadParameter("--write keeps the standing advice, and takes no task")
        _write(write, project, max_tokens, as_json)
        return
    words = _piped() if task == ["-"] else " ".join(task or [])
    with Memory(project=project) as memory:
        found = memory.brief(words, max_tokens=max_tokens, checkout=checkout_for(memory.project))
    if as_json:
        say_json(found)
    elif found.text:
        say(found.text)
    elif words.strip():
        complain("Nothing that is known bears on this task.")
    else:
        complain("No standing advice yet: no preference, no correction, and no fix that has worked twice.")


def _write(file: Path, named: str | None, max_tokens: int, as_json: bool) -> None:
    project = project_here(named, file.parent) or DEFAULT_PROJECT
    with Memory(learn_in_background=False) as memory:
        share_instructions(memory, project, [file.parent], named)
        done = write_advice(memory, file, project, max_tokens)
    if as_json:
        counts = {"entries": done.entries, "left_out": done.left_out, "changed": done.has_changed}
        say_json({"file": str(file), "project": project, **counts})
        return
    advice = f"{counted(done.entries, 'piece')} of advice for {project}"
    if done.has_changed:
        say(f"Wrote {advice} to {file}." if done.entries else f"Emptied the block in {file}: it has {advice}.")
    else:
        say(f"{file} is up to date, with {advice}.")
    if done.left_out:
        complain(f"{done.left_out:,} more did not fit: raise --max-tokens.")


def _piped() -> str:
    text = typer.get_text_stream("stdin", encoding="utf-8", errors="replace").read(limits.MAX_TEXT_LENGTH)
    if not text.strip():
        raise InvalidInputError("standard input is empty: pipe the task in, or leave out - for the standing advice")
    return text
