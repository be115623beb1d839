"""`mem init`: work out what would change, ask, and do it."""

import os
import shlex
import shutil
from collections.abc import Sequence
from contextlib import suppress

import typer

from hardwon.cli.guards import take_effect
from hardwon.cli.here import environment
from hardwon.cli.output import counted, say
from hardwon.cli.setup.dialogue import Dialogue, in_words, short
from hardwon.cli.setup.findings import say_findings
from hardwon.cli.setup.past import Past
from hardwon.client import Memory
from hardwon.distiller import choice
from hardwon.hooks import installing
from hardwon.hooks.agents import agent_named, all_agents
from hardwon.hooks.agents.protocol import Agent
from hardwon.hooks.installing import Change
from hardwon.model.problems import HardwonError, InvalidInputError, UnauthorizedError
from hardwon.redaction import redact
from hardwon.repositories import Repository, project_of
from hardwon.settings import Settings
from hardwon.setup import connections, services
from hardwon.setup.switches import switched_off

_DISTILLERS = ("claude-code", "codex")


def set_up(
    repository: Repository,
    dialogue: Dialogue,
    names: Sequence[str],
    named: str | None,
    url: str | None,
    *,
    with_past: bool,
) -> None:
    project = Settings.read(project=named).project or project_of(repository.root, keep=False)
    if not project:
        raise InvalidInputError("this repository has no name: give one with --project")
    if Settings.read().project not in (None, project):
        raise InvalidInputError("MEM_PROJECT names another project, which hooks would use: unset it first")
    agents = [agent_named(name) for name in dict.fromkeys(names)] or list(filter(installing.is_present, all_agents()))
    variables = _with_key(services.variables_for(repository, url), project, dialogue) if url else {}
    with environment(variables):
        changes = _planned(agents, dialogue)
        past = Past(repository, project, list(changes), dialogue) if with_past else None
        steps = [f"Use the project {project}, in {_place()}, for every `mem` command in this repository"]
        steps += ["Keep that address and your key in your own folder, and not in the repository"] * bool(url)
        steps += past.steps(is_shared=bool(Settings.read().service_url)) if past else []
        steps += [f"Connect {in_words(agent, own)}" for agent, own in changes.items() if own]
        steps += ["Have those agents learn and advise in all your repositories"] * any(changes.values())
        dialogue.agree_on(steps)

        with Memory(project=project, learn_in_background=False) as memory:
            repository.rename(project, past.former_folders if past else ())
            repository.change_mark(set_up="yes")
            if url:
                services.join(repository, variables)
            _connect(changes, dialogue)
            if past:
                past.learn(memory)
            take_effect()
            _offer_distiller(memory, list(changes), dialogue)
            say_findings(memory, repository)
    if url:
        command = ["mem", "init", "--service", redact(variables[services.URL]), "--project", project]
        say(f"A colleague joins with: {shlex.join(command)}")
    say("`mem doctor` checks the connections, and `mem init --undo` takes them back.", dim=True)


def _with_key(variables: dict[str, str], project: str, dialogue: Dialogue) -> dict[str, str]:
    """Tried before anything is changed."""
    try:
        _try(variables, project)
    except UnauthorizedError:
        key = ""
        with suppress(typer.Abort):
            key = "" if dialogue.yes else typer.prompt("Your key for this service", hide_input=True).strip()
        if not key:
            fault = "refused the key" if variables[services.KEY] else "needs a key"
            remedy = "ask its owner for one, and put it in MEMORY_API_KEY or leave out --yes to type it"
            raise UnauthorizedError(f"{redact(variables[services.URL])} {fault}: {remedy}") from None
        _try(variables := variables | {services.KEY: key}, project)
    return variables


def _try(variables: dict[str, str], project: str) -> None:
    with environment(variables), Memory(project=project) as memory:
        memory.query(limit=1)


def _place() -> str:
    settings = Settings.read()
    if settings.service_url:
        return f"the service at {redact(settings.service_url)}"
    return "the database of MEM_DATABASE_URL" if settings.database_url else short(settings.home)


def _planned(agents: Sequence[Agent], dialogue: Dialogue) -> dict[Agent, list[Change]]:
    """Without the agents whose settings cannot be read."""
    if os.name != "posix":
        say("The hooks need Linux, macOS or WSL. Here, add `mem mcp` to your agent yourself.")
        return {agent: [] for agent in agents}
    changes = {}
    for agent in agents:
        try:
            changes[agent] = installing.connect(agent, dry_run=True)
        except InvalidInputError as error:
            dialogue.problem(f"{agent.title} is left out: {error}")
    return changes


def _connect(changes: dict[Agent, list[Change]], dialogue: Dialogue) -> None:
    if not changes:
        say("No agent is connected. `mem init --agent NAME` connects one that was not found.")
    for agent, planned in changes.items() if os.name == "posix" else ():
        try:
            connections.connect(agent)
        except InvalidInputError as error:
            dialogue.problem(f"{agent.title} is not connected: {error}")
            continue
        first = f" {agent.next_step}".rstrip() * any(one.what == "hooks" for one in planned)
        say(
            f"Connected {agent.title}, from its next conversation on.{first}"
            if planned
            else f"{agent.title} is connected already."
        )
        with suppress(InvalidInputError):  # a repository's own settings, which `mem doctor` names
            if switch := switched_off(agent):
                dialogue.problem(f"{short(switch)} Take that setting out.")


def _offer_distiller(memory: Memory, agents: Sequence[Agent], dialogue: Dialogue) -> None:
    reader = next((one for one in agents if one.name in _DISTILLERS and shutil.which(one.program)), None)
    if choice.current().is_on or choice.is_named_by_environment() or not reader:
        return
    try:
        unread = memory.distill(dry_run=True).unread
        whose = "your team's" if Settings.read().service_url else "your"
        say("\nBy itself, Hardwon notices few of the corrections that you give your agents.")
        say("The optional distiller finds most of them, by having a language model read the prompts.")
        if unread.calls:
            calls = counted(unread.calls, "call")
            say(f"This project's past would take {calls} to the model, with {unread.characters:,} characters.")
        sent = f"{whose} prompts and the agents' conclusions, from all projects and with secrets redacted"
        if dialogue.offer(f"Send {sent}, to `{reader.program}` on your account?"):
            choice.store(choice.parse({"name": reader.name}, {}))
            connections.note_added("distiller")
            say("The distiller is on, for all your projects. It reads in the background, or with `mem distill`.")
        else:
            say(f"The distiller is off. To turn it on: mem distiller on {reader.name}")
    except HardwonError as error:
        say(f"The distiller stays off: {error}")
