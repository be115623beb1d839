"""The options that several commands share."""

from typing import Annotated

import typer

from hardwon.model import limits
from hardwon.model.problems import InvalidInputError

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, in the HTTP API's shape.")]
Project = Annotated[
    str | None,
    typer.Option("--project", "-p", help="Defaults to MEM_PROJECT, and after `mem init` to this repository's."),
]
ProjectHere = Annotated[
    str | None, typer.Option("--project", "-p", help="Defaults to MEM_PROJECT, and then to this repository's.")
]
AllowErasure = Annotated[
    bool, typer.Option("--allow-erasure", help="Erase what the source no longer shows, even if that is much of it.")
]
Tool = Annotated[str | None, typer.Option(help="The program or tool, such as git.")]
Command = Annotated[str | None, typer.Option("--command", "-c", help="The command that failed.")]
Limit = Annotated[int, typer.Option("--limit", "-n", help="How many to show.")]
Cursor = Annotated[str | None, typer.Option(help="Where the last page ended.")]
Id = Annotated[str, typer.Argument(help="As `mem context`, `mem fixes` or `mem query` printed it.")]
Error = Annotated[str, typer.Argument(help="A whole output, or a few words of it. - reads standard input.")]


def given_or_piped(text: str) -> str:
    """Of an output that is too long to send, the end says most."""
    if text != "-":
        return text
    piped, ending = typer.get_text_stream("stdin", encoding="utf-8", errors="replace"), ""
    while chunk := piped.read(limits.MAX_TEXT_LENGTH):
        ending = (ending + chunk)[-limits.MAX_TEXT_LENGTH :]
    if not ending.strip():
        raise InvalidInputError("standard input is empty: most programs print errors elsewhere, so pipe with 2>&1")
    return ending
