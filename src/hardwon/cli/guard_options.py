"""The options with which a guard is written."""

from typing import Annotated

import typer

from hardwon.model.guards import Guard
from hardwon.model.problems import InvalidInputError

Never = Annotated[str | None, typer.Option(help="A guard: the command that is stopped.")]
Instead = Annotated[str | None, typer.Option(help="With --never: what to run in its place.")]
Before = Annotated[str | None, typer.Option(help="A guard: the command that is stopped until --require has passed.")]
Require = Annotated[str | None, typer.Option(help="With --before: what must have passed since the last edit.")]
Editing = Annotated[str | None, typer.Option(help="A guard: a glob. The note is shown when such a file is edited.")]


def guard_of(
    never: str | None, instead: str | None, before: str | None, require: str | None, editing: str | None
) -> Guard | None:
    terms = {"never": never, "instead": instead, "before": before, "require": require, "editing": editing}
    for name, given in terms.items():
        if given == "":  # an unset variable, which must not pass for a guard
            raise InvalidInputError(f"{name}: it is blank")
    return Guard.parse(terms) if any(terms.values()) else None
