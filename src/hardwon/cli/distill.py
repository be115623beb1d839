"""The commands that have a model read, and that name the model."""

import shlex
from pathlib import Path
from typing import Annotated, Literal

import typer

from hardwon.cli.options import AsJson, Project
from hardwon.cli.output import complain, counted, say, say_json
from hardwon.cli.parsing import Command
from hardwon.client import Memory
from hardwon.client.distilling import unlearned_runs
from hardwon.model.distillations import Distillation
from hardwon.model.distilling import Distilled, Unread

app = typer.Typer()
distiller = typer.Typer(help="Name the model that reads people's turns, or turn it off.", no_args_is_help=True)

_PANEL = "Teach"
_CHARACTERS_A_TOKEN = 4
Threads = Annotated[bool, typer.Option("--threads", help="Also have it draft chat threads for `mem promote`.")]


@app.command(cls=Command, rich_help_panel=_PANEL)
def distill(
    project: Project = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say how much would be sent.")] = False,
    show_prompt: Annotated[bool, typer.Option("--show-prompt", help="Only print the first prompt.")] = False,
    threads: Threads = False,
    as_json: AsJson = False,
) -> None:
    """Have a language model find the lessons in what people said, reading each turn once."""
    with Memory(project=project, learn_in_background=False) as memory:
        if runs := unlearned_runs(memory.status()):
            complain(f"Waiting for {counted(runs, 'run')} to be learned first.")
        if dry_run or show_prompt:
            waiting = memory.distill(threads=threads, dry_run=True)
            return say_json(waiting) if as_json else _show_waiting(waiting, show_prompt)
        done = _distill(memory, project, threads)
    say_json(done) if as_json else _show_done(done)
    raise typer.Exit(bool(done.stopped or done.failures))


def _distill(memory: Memory, project: str | None, threads: bool) -> Distillation:
    from hardwon.cli.checkouts import project_here, share_instructions
    from hardwon.cli.progress import progress_bars
    from hardwon.distiller.choice import required
    from hardwon.distiller.ledger import is_held

    required()
    if (own := project_here(project)) and own in memory.status().projects:
        share_instructions(memory, own, [Path()], project)
    if is_held():
        complain("Another distiller is reading. This one goes on when it has ended.")
    waiting = memory.distill(threads=threads, dry_run=True)
    with progress_bars() as progress:
        task = progress.add_task("Distilling", total=waiting.unread.calls)
        return memory.distill(threads=threads, on_call=lambda done: progress.update(task, completed=done.calls))


def _show_waiting(waiting: Distillation, show_prompt: bool) -> None:
    from hardwon.distiller.status import describe

    unread, tell = waiting.unread, complain if show_prompt else say
    if show_prompt and unread.first_prompt:
        say(unread.first_prompt)
    size = f"about {unread.characters:,} characters, or {unread.characters // _CHARACTERS_A_TOKEN:,} tokens"
    sending = f"It would send {_amount(unread, waiting.undrafted)} in {counted(unread.calls, 'call')}: {size}."
    for line in (sending if unread.calls else "Nothing is unread.", *describe()):
        tell(line)


def _show_done(done: Distillation) -> None:
    if done.turns or done.conclusions or done.threads:
        cost = f"{counted(done.calls, 'call')}, which sent {done.characters:,} characters"
        say(f"Read {_amount(done, done.threads)} in {cost}.")
    if done.turns:
        found = f"Found {counted(done.lessons, 'new lesson')} and {counted(done.repeats, 'repeat')}."
        say(found + (" `mem review` shows what waits for approval." if done.lessons else ""))
    if done.conclusions:
        say(f"Proposed {counted(done.pitfalls, 'pitfall')}." + " `mem review` shows them." * bool(done.pitfalls))
    if done.dropped:
        source = "no person's words" + " and no conclusion" * bool(done.conclusions)
        say(f"Dropped {counted(done.dropped, 'claim')} that quoted {source}.")
    for failure in dict.fromkeys(done.failures):
        complain(f"mem: {counted(done.failures.count(failure), 'call')} stored nothing: {failure}")
    if done.stopped:
        complain(f"mem: stopped: {done.stopped}")
    if done.unread.calls:
        is_leased = (done.unread.turns or done.unread.conclusions) and not (done.stopped or done.failures)
        why = "Another reader has those turns" if is_leased else "The next `mem distill` goes on from here"
        complain(f"Still unread: {_amount(done.unread, done.undrafted)}. {why}.")
    elif not done.calls:
        say("Nothing is unread.")


def _amount(text: Unread | Distilled, threads: int) -> str:
    counts = (text.turns, "turn"), (text.conclusions, "conclusion"), (threads, "chat thread")
    return " and ".join(counted(count, noun) for count, noun in counts if count)


@distiller.command()
def on(
    name: Annotated[
        Literal["claude-code", "codex", "ollama"] | None,
        typer.Argument(help="The program that runs the model.", case_sensitive=False),
    ] = None,
    command: Annotated[str | None, typer.Option(help="It reads a prompt on standard input, and prints.")] = None,
    url: Annotated[str | None, typer.Option(help="An OpenAI-compatible endpoint.")] = None,
    model: Annotated[str | None, typer.Option(help="An endpoint needs it. An agent has its own default.")] = None,
    daily_limit: Annotated[int | None, typer.Option(help="The characters that it may send in a day.")] = None,
    timeout: Annotated[float | None, typer.Option(help="The seconds that one call may take.")] = None,
    batch_size: Annotated[int | None, typer.Option(help="The characters of one prompt.")] = None,
    threads: Threads = False,
) -> None:
    """Name the model, for `mem distill` and for the background. This replaces what was named before."""
    from hardwon.distiller import choice
    from hardwon.distiller.commands import located

    if not (name or command or url):
        raise typer.BadParameter("name claude-code, codex or ollama, or give --command or --url")
    target = {"name": name, "command": command, "url": url, "model": model}
    limits = {"daily_limit": daily_limit, "timeout": timeout, "batch_size": batch_size, "threads": threads}
    given = {field: value for field, value in (target | limits).items() if value is not None}
    chosen = choice.parse(given, {field: f"--{field.replace('_', '-')}" for field in given})
    if chosen.words:
        program, *arguments = chosen.words
        found = located(program)
        if Path(program).name != program:  # the background runs in another folder
            chosen = chosen.model_copy(update={"command": shlex.join([found, *arguments])})
    choice.store(chosen)
    _show_change()
    say("`mem distill --dry-run` says how much waits. Hooks and `mem serve` now have it read in the background.")


@distiller.command()
def off() -> None:
    """Send nothing more to a model. What was learned stays."""
    from hardwon.distiller import choice

    choice.forget()
    _show_change()


@distiller.command()
def status(as_json: AsJson = False) -> None:
    """Show the model, today's spending, and the last failure in the background."""
    from hardwon.distiller.status import describe, read_status

    say_json(read_status()) if as_json else say("\n".join(describe()))


def _show_change() -> None:
    from hardwon.distiller.choice import is_named_by_environment

    status()
    if is_named_by_environment():
        complain("The environment wins: unset MEM_DISTILL, MEM_DISTILL_COMMAND and MEM_DISTILL_URL for this to hold.")


app.add_typer(distiller, name="distiller", rich_help_panel=_PANEL)
