"""Show the best of what a project holds, and what waits for review."""

from hardwon.cli.output import counted, say
from hardwon.cli.projects import holdings
from hardwon.client import Memory
from hardwon.client.distilling import unlearned_runs
from hardwon.learn.trust import AGREEING
from hardwon.learn.words import shorten
from hardwon.repositories import Repository

_SHOWN = 3
_COMMANDS_SHOWN = 6
_FIXES_LOOKED_AT = 50
_WIDTH = 110


def say_findings(memory: Memory, repository: Repository) -> None:
    """Only what conversations agree on: a single log's guess is no showpiece."""
    own = next((one for one in memory.projects().projects if memory.project in (one.name, *one.former_names)), None)
    if not own or not own.items:
        say("\nThe project holds nothing yet. It learns as your agents work.\n")
        return
    say(f"\n{own.name} holds {holdings(own)}.", bold=True)
    if unlearned := unlearned_runs(memory.status()):
        say(f"{counted(unlearned, 'run')} of the store will be learned in the background.", dim=True)
    commands = [one for one in memory.brief(checkout=repository.root).commands if one.is_agreed]
    lines = [f"{one.purpose:7}{one.command}" + f"  (in {one.folder})" * (one.folder != ".") for one in commands]
    _section("Commands that work here", lines[:_COMMANDS_SHOWN])
    fixes = [one for one in memory.fixes(status="active", limit=_FIXES_LOOKED_AT).fixes if one.successes >= AGREEING]
    pairs = [(_line(one.error or one.command), f"  -> {_line(' && '.join(one.steps))}") for one in fixes[:_SHOWN]]
    _section("Fixes that worked", [line for pair in pairs for line in pair])
    lessons = memory.query(entity_type="correction", limit=_SHOWN).results
    _section("Lessons", [_line(one.content) for one in lessons])
    if (waiting := memory.proposals(limit=_SHOWN)).total:
        heading = f"{counted(waiting.total, 'proposal')} {'waits' if waiting.total == 1 else 'wait'} for `mem review`"
        _section(heading, [_line(one.title) for one in waiting.proposals])
    say()


def _section(heading: str, lines: list[str]) -> None:
    if lines:
        say(f"\n{heading}:")
        say("\n".join(f"  {line}" for line in lines))


def _line(text: str) -> str:
    return shorten(" ".join(text.split()), _WIDTH)
