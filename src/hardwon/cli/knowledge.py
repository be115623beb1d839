"""Commands on skills and notes."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from hardwon.cli import guards, views
from hardwon.cli.checkouts import project_here
from hardwon.cli.guard_options import Before, Editing, Instead, Never, Require, guard_of
from hardwon.cli.here import warn_if_astray
from hardwon.cli.options import AsJson, Cursor, Limit, Project, given_or_piped
from hardwon.cli.output import complain, counted, end_page, say, say_json
from hardwon.cli.parsing import Command
from hardwon.client import Memory
from hardwon.model.entities import NoteKind
from hardwon.model.items import Item
from hardwon.model.problems import ConflictError
from hardwon.model.review import guard_in_words
from hardwon.redaction import redact

_TITLE_LENGTH = 80


class _SkillCommands(TyperGroup):
    """`mem skills` lists them, and `mem skills NAME` shows one."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not args or args[0] not in (*self.commands, *ctx.help_option_names):
            valued = {name for one in self.commands["list"].params if one.name != "as_json" for name in one.opts}
            at = next((at for at, arg in enumerate(args) if arg[:1] != "-" and [None, *args][at] not in valued), None)
            if at is not None and args[at] in self.commands:
                args = [args[at], *args[:at], *args[at + 1 :]]
            else:
                args = ["list" if at is None else "show", *args]
        return super().parse_args(ctx, args)


app = typer.Typer()
skills = typer.Typer(cls=_SkillCommands, help="List skills, show one by its name, or export them.")
app.add_typer(skills, name="skills", rich_help_panel="Ask")


@skills.command("list", cls=Command)
def list_skills(project: Project = None, limit: Limit = 30, cursor: Cursor = None, as_json: AsJson = False) -> None:
    """List the active skills, the best proved first. `mem skills` alone does this."""
    with Memory(project=project) as memory:
        page = memory.skills(limit=limit, cursor=cursor)
    if as_json:
        say_json(page)
        return
    for skill in page.skills:
        views.show_skill_summary(skill)
    end_page(page, "No skills. `mem ingest` learns them from runs, and loads them from YAML and SKILL.md files.")


@skills.command("show", cls=Command)
def show_skill(
    name: Annotated[str, typer.Argument(help="As `mem skills` printed it.")],
    project: Project = None,
    as_json: AsJson = False,
) -> None:
    """Show a skill with its steps. `mem skills NAME` does this."""
    with Memory(project=project) as memory:
        skill = memory.skill(name)
        if as_json:
            say_json(skill)
        else:
            views.show_procedure(memory.procedure(skill.id))


@skills.command("export", cls=Command)
def export(
    folder: Annotated[Path, typer.Argument(help="Such as .claude/skills.")],
    project: Project = None,
    min_runs: Annotated[int, typer.Option(help="Leave out learned skills with fewer runs.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Write the volunteered skills as Agent Skills folders."""
    from hardwon.importing.skill_folders import export_skills

    with Memory(project=project) as memory:
        done = export_skills(memory, folder, min_runs=min_runs)
    if as_json:
        say_json({"files": list(map(str, done.files)), "count": len(done.files), "left_out": done.left_out})
        return
    say(f"Wrote {counted(len(done.files), 'skill')} to {folder}.")
    if done.left_out:
        say(f"Left out {counted(done.left_out, 'learned skill')} that no runs agree on, or that any agent knows.")
        say("`mem skills` lists them, and `mem edit ID --status active` approves one.")


@app.command(cls=Command, rich_help_panel="Teach")
def remember(
    text: Annotated[str, typer.Argument(help="The note, or its title if CONTENT follows. - reads standard input.")],
    content: Annotated[str | None, typer.Argument(help="- reads standard input.")] = None,
    kind: Annotated[NoteKind | None, typer.Option(help="Defaults to learning, or with a guard to correction.")] = None,
    title: Annotated[str | None, typer.Option(help="Defaults to the note's first words.")] = None,
    context: Annotated[str | None, typer.Option(help="Where it came up.")] = None,
    category: Annotated[str | None, typer.Option(help="A word to find it by.")] = None,
    evidence: Annotated[list[str] | None, typer.Option(help="The id of what shows it. Repeat it for each.")] = None,
    supersedes: Annotated[str | None, typer.Option(help="The id of the note that this replaces.")] = None,
    verified: Annotated[bool, typer.Option("--verified/--unverified", help="Unverified, it is only proposed.")] = True,
    never: Never = None,
    instead: Instead = None,
    before: Before = None,
    require: Require = None,
    editing: Editing = None,
    project: Project = None,
    as_json: AsJson = False,
) -> None:
    """Store a correction, a pattern or a learning. One with a guard defaults to the repository's project."""
    if title and content:
        raise typer.BadParameter("give the title once: as --title, or before the content")
    title, content = (text, given_or_piped(content)) if content else (title, given_or_piped(text))
    guard = guard_of(never, instead, before, require, editing)
    with Memory(project=project_here(project) if guard else project) as memory:
        note = memory.remember(
            title or _first_words(content),
            content.strip(),
            kind=kind or ("correction" if guard else "learning"),
            verified=verified,
            context=context,
            category=category,
            evidence=evidence or (),
            supersedes=supersedes,
            guard=guard,
        )
    warn_if_astray(note.project, memory.project)
    if guard:
        guards.take_effect()
    if as_json:
        say_json(note)
    else:
        _report(note)
    if guard and note.guard and note.guard.terms != tuple(term and redact(term) for term in guard.terms):
        raise ConflictError(
            f"a note with these words has another guard: word this one anew, or run `mem guards off {note.id}` first"
        )


def _first_words(content: str) -> str:
    """Of the redacted text, since a secret that is cut short would no longer be recognised."""
    line = redact(content).strip().partition("\n")[0].strip()
    return (
        line if len(line) <= _TITLE_LENGTH else (line[:_TITLE_LENGTH].rpartition(" ")[0] or line[:_TITLE_LENGTH]) + "…"
    )


def _report(note: Item) -> None:
    say(f"{note.id} is {note.status}" + (f", and supersedes {note.supersedes}." if note.supersedes else "."))
    if note.guard and note.status == "active":
        say(f"Its guard is on in project {note.project}. {guard_in_words(note.guard)}")
    if note.status != "active":
        successor = f" It was superseded by {note.superseded_by}." if note.superseded_by else ""
        complain(f"Recall leaves it out.{successor} To change that: mem edit {note.id} --status active")
