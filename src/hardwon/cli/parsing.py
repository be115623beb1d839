"""Where `mem` departs from Typer's handling of arguments and errors."""

import re
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from hardwon.cli.here import as_set_up
from hardwon.cli.output import complain
from hardwon.model.problems import HardwonError

# "-bash: jq: command not found", "--- FAIL: TestCart", "--> src/main.rs:2:5"
_DASHED_OUTPUT = re.compile(r"-[^\s=]*:\s|-+[>\s]")


class Commands(TyperGroup):
    """A refusal is one line and exit code 1, not a traceback."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        _show_flags_bare(self)

    def invoke(self, ctx: Any) -> Any:
        try:
            with as_set_up():
                return super().invoke(ctx)
        except HardwonError as error:
            complain(f"mem: {error}")
            raise typer.Exit(1) from None


class Command(TyperCommand):
    """A pasted error that begins with a dash is an argument, and not a cluster of short options."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if "--" not in args:
            valued = {name for param in self.params if not getattr(param, "is_flag", True) for name in param.opts}
            for index, arg in enumerate(args):
                if _DASHED_OUTPUT.match(arg) and not (index and args[index - 1] in valued):
                    args = [*args[:index], *args[index + 1 :], "--", arg]
                    break
        return super().parse_args(ctx, args)


def _show_flags_bare(command: Any) -> None:
    """Typer's help gives each flag the type `<bool>`, as if it took a value."""
    listed = command.get_params

    def get_params(ctx: Any) -> list[Any]:
        params: list[Any] = listed(ctx)
        for flag in (param for param in params if getattr(param, "is_flag", False)):
            flag.metavar = ""
        return params

    command.get_params = get_params  # only this list has --help, and any class of command may be below
    for below in getattr(command, "commands", {}).values():
        _show_flags_bare(below)
