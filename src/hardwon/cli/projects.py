"""Commands on projects as wholes."""

from typing import Annotated

import typer

from hardwon.cli.guards import take_effect
from hardwon.cli.options import AsJson
from hardwon.cli.output import complain, counted, say, say_json
from hardwon.cli.parsing import Command
from hardwon.client import Memory
from hardwon.model.entities import NOTE_KINDS
from hardwon.model.projects import MovedProject, Project
from hardwon.repositories import follow_rename, project_of

app = typer.Typer()
projects = typer.Typer()
app.add_typer(projects, name="projects", rich_help_panel="Curate")


@projects.callback(invoke_without_command=True)
def list_projects(ctx: typer.Context, as_json: AsJson = False) -> None:
    """List the projects, rename one, or join two."""
    if ctx.invoked_subcommand:
        return
    with Memory(learn_in_background=False) as memory:
        found = memory.projects()
    if as_json:
        say_json(found)
        return
    here, width = project_of(".", keep=False), max((len(one.name) for one in found.projects), default=0)
    for one in found.projects:
        is_here = here in (one.name, *one.former_names)
        say(f"{'*' if is_here else ' '} {one.name:{width}}  {holdings(one)}", bold=is_here)
    if not found.projects:
        complain("No projects yet: `mem init` in a repository begins one.")


@projects.command(cls=Command)
def rename(
    old: Annotated[str, typer.Argument(help="As `mem projects` printed it.")],
    new: Annotated[str, typer.Argument(help="A name that no project has.")],
    as_json: AsJson = False,
) -> None:
    """Give a project another name. Whoever uses the old one still reaches it."""
    with Memory(learn_in_background=False) as memory:
        done = _finish(memory.rename_project(old, new), old, "Renamed", as_json)
    if as_json:
        say_json(done)


@projects.command(cls=Command)
def join(
    olds: Annotated[list[str], typer.Argument(metavar="OLD...", help="As `mem projects` printed them.")],
    new: Annotated[str, typer.Argument(help="The project that takes them in.")],
    as_json: AsJson = False,
) -> None:
    """Move all that projects hold into another. They cannot be parted again."""
    with Memory(learn_in_background=False) as memory:
        moves = [_finish(memory.join_projects(old, new), old, "Joined", as_json) for old in dict.fromkeys(olds)]
    if as_json:
        say_json(moves)


def holdings(project: Project) -> str:
    items = project.items
    counts = {
        "run": project.runs,
        "fix": items.get("fix", 0),
        "skill": items.get("procedure", 0),
        "note": sum(items.get(kind, 0) for kind in NOTE_KINDS),
        "earlier task": items.get("work", 0),
        "doc section": items.get("doc", 0),
        "message": items.get("message", 0),
    }
    held = ", ".join(counted(count, noun) for noun, count in counts.items() if count) or "nothing"
    return held + (f" (formerly {', '.join(project.former_names)})" if project.former_names else "")


def _finish(done: MovedProject, old: str, verb: str, is_quiet: bool) -> MovedProject:
    follow_rename(old, done.project.name)
    take_effect()
    if is_quiet:
        return done
    say(f"{verb} {old} to {done.project.name}, which holds {holdings(done.project)}.")
    if done.merged:
        say(f"Merged {counted(done.merged, 'item')} that both held.")
    if done.keys:
        say(f"These keys are now for {done.project.name}: {', '.join(done.keys)}.")
    return done
