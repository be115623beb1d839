"""The commands that set a repository up, and that check it."""

import os
from pathlib import Path
from typing import Annotated

import typer

from hardwon.cli.options import AsJson
from hardwon.cli.output import complain, counted, say, say_json
from hardwon.hooks.agents import NAMES
from hardwon.model.problems import InvalidInputError
from hardwon.repositories import repository_of

_SIGNS = {"ok": "ok   ", "note": "note ", "fault": "FAULT"}


def init(
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing. It leaves the distiller as it is.")] = False,
    agents: Annotated[
        list[str] | None, typer.Option("--agent", help=f"Only this one, of {', '.join(NAMES)}. Repeat it for more.")
    ] = None,
    project: Annotated[
        str | None, typer.Option("--project", "-p", help="Defaults to MEM_PROJECT, and then to the repository's name.")
    ] = None,
    service: Annotated[
        str | None, typer.Option(help="Use a team's service at this URL. Its key is MEMORY_API_KEY, or is asked for.")
    ] = None,
    no_past: Annotated[bool, typer.Option("--no-past", help="Import no earlier logs and no commits.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would change.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back what it changed. What was learned stays.")] = False,
) -> None:
    """Set up this repository: name its project, learn from its past, and connect the installed agents."""
    from hardwon.cli.setup.dialogue import Dialogue
    from hardwon.cli.setup.setting_up import set_up
    from hardwon.cli.setup.undoing import take_back

    if unknown := [name for name in agents or () if name not in NAMES]:
        raise typer.BadParameter(f"{unknown[0]!r} is not one of {', '.join(NAMES)}", param_hint="--agent")
    if undo and (agents or project or service or no_past):
        raise typer.BadParameter("--undo goes only with --yes and --dry-run")
    if not (repository := repository_of(".")):
        raise InvalidInputError("this folder is in no git repository: go to one, or run `git init` first")
    dialogue = Dialogue(yes=yes, dry_run=dry_run)
    try:
        if undo:
            take_back(repository, dialogue)
        else:
            set_up(repository, dialogue, agents or [], project, service, with_past=not no_past)
    except OSError as error:
        raise InvalidInputError(f"{error.filename} cannot be written: {error.strerror}") from None
    raise typer.Exit(dialogue.has_problems)


def doctor(as_json: AsJson = False) -> None:
    """Send an event through each connection, and say what is wrong and how to mend it."""
    if os.name != "posix":
        raise InvalidInputError("`mem doctor` needs Linux, macOS or WSL, as the hooks do: here, use `mem status`")
    from hardwon.setup.checks import check_all

    findings = []
    for one in check_all(str(Path.cwd())):
        findings.append(one)
        if not as_json:
            detail = one.detail.replace(f"{Path.home()}{os.sep}", f"~{os.sep}")
            say(f"{_SIGNS[one.state]}  {one.subject}: {detail}", bold=one.state == "fault")
            if one.remedy:
                say(f"       {one.remedy}")
    faults = sum(one.state == "fault" for one in findings)
    if as_json:
        say_json({"findings": findings, "faults": faults})
    else:
        complain(f"Found {counted(faults, 'fault')}." if faults else "Every connection works.")
    raise typer.Exit(bool(faults))
