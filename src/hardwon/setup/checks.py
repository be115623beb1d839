"""Try each connection as its agent would use it, and say how to mend those that fail."""

import shlex
import sys
from collections.abc import Callable, Iterator
from functools import cache
from typing import Literal

from hardwon.client import Memory
from hardwon.distiller import status as distiller
from hardwon.hooks import installing, outages
from hardwon.hooks.agents import all_agents
from hardwon.hooks.agents.protocol import Agent
from hardwon.hooks.installing import Scope
from hardwon.hooks.probing import probe
from hardwon.importing.misreadings import misreadings
from hardwon.marks import joined_service
from hardwon.model.fields import Shape
from hardwon.model.problems import ForbiddenError, HardwonError, UnauthorizedError
from hardwon.repositories import project_of, repository_of, set_up_project
from hardwon.settings import Settings
from hardwon.setup.mcp_probe import fault_of_server
from hardwon.setup.switches import switched_off

_NOT_RUN = "The repository names a program of its own, which was not run."


class Finding(Shape):
    subject: str
    state: Literal["ok", "note", "fault"]
    detail: str
    remedy: str | None = None


def check_all(folder: str) -> Iterator[Finding]:
    project = Settings.read().project or project_of(folder, keep=False)
    yield _project(folder, project)
    yield from (of_memory := list(_memory(project)))
    is_reached = of_memory[0].state == "ok"
    agents = [agent for agent in all_agents() if installing.is_present(agent)]
    if not agents:
        yield Finding(subject="Agents", state="fault", detail="None was found.", remedy="Run `mem init --agent NAME`.")
    # One that was left out beside a connected one is the user's choice.
    if connected := list(filter(_is_connected, agents)):
        for agent in (one for one in agents if one not in connected):
            remedy = f"To connect it, run `mem init --agent {agent.name}`."
            yield Finding(subject=agent.title, state="note", detail="It is not connected.", remedy=remedy)
        agents = connected
    try_server = cache(lambda *command: fault_of_server(list(command), folder))
    for agent in agents:
        yield from _guarded(f"{agent.title} hooks", _hooks(agent, folder, project, is_reached))
    for agent in agents:
        yield from _guarded(f"{agent.title} MCP", _server(agent, try_server, is_reached))
    yield from _guarded("Background", _background())


def _is_connected(agent: Agent) -> bool:
    """In part, at least. Settings that cannot be read may hold a connection."""
    try:
        hooks = (installing.installed_hooks(agent, Scope(scope)) for scope in agent.hook_files())
        servers = (installing.installed_server(agent, Scope(scope)) for scope in agent.server_files())
        return any(one is not None for one in (*hooks, *servers))
    except HardwonError:
        return True


def _project(folder: str, project: str | None) -> Finding:
    if not (repository := repository_of(folder)):
        return Finding(subject="Project", state="note", detail="This is no repository.", remedy="Run this in one.")
    if repository.mark.get("service") and not joined_service(folder):
        detail = f"{project} joined a service whose address is no longer in this MEM_HOME."
        return Finding(subject="Project", state="fault", detail=detail, remedy="Run `mem init --service URL` again.")
    if not set_up_project(folder) and not Settings.read().project:
        detail = f"Hooks use {project}, but other commands here write to default."
        return Finding(subject="Project", state="note", detail=detail, remedy="Run `mem init`.")
    if project != (own := project_of(folder, keep=False)):
        detail = f"MEM_PROJECT names {project}, and an agent that starts without it uses {own}."
        return Finding(subject="Project", state="note", detail=detail, remedy="Unset it, or run `mem init`.")
    return Finding(subject="Project", state="ok", detail=str(project))


def _memory(project: str | None) -> Iterator[Finding]:
    try:
        with Memory(project=project, learn_in_background=False) as memory:
            status = memory.status()
            has_any = bool(memory.query(limit=1).results)
            yield Finding(subject="Memory", state="ok", detail=memory.location)
            yield from _rights(memory)
    except HardwonError as error:
        yield Finding(subject="Memory", state="fault", detail=str(error), remedy=_remedy_for(error))
        return
    if not has_any and status.projects:
        remedy = "If `mem projects` lists it under another name, run `mem projects rename OLD " + f"{project}`."
        yield Finding(subject="Memory", state="note", detail=f"{project} holds nothing yet.", remedy=remedy)
    if status.failed_ingests:
        detail = f"{status.jobs.get('failed', 0):,} of the ingests could not be learned."
        yield Finding(
            subject="Learning", state="fault", detail=detail, remedy=f"Run `mem retry {status.failed_ingests[0]}`."
        )
    if status.model.state == "unavailable":
        detail = f"Search works by words alone: {status.model.detail}"
        yield Finding(subject="Model", state="note", detail=detail, remedy="Run `mem reindex` once it can be fetched.")


def _rights(memory: Memory) -> Iterator[Finding]:
    try:
        memory.next_position("doctor")
    except ForbiddenError as error:
        detail = f"Nothing is learned from this machine: {error}"
        yield Finding(subject="Key", state="note", detail=detail, remedy="Ask for a key that may contribute.")


def _remedy_for(error: HardwonError) -> str:
    if isinstance(error, UnauthorizedError | ForbiddenError):
        return "Ask for a key for this project, and run `mem init --service URL` with it in MEMORY_API_KEY."
    if Settings.read().service_url:
        return "Check that `mem serve` runs there. `mem init --service URL` changes the address."
    return "Check MEM_HOME and MEM_DATABASE_URL."


def _hooks(agent: Agent, folder: str, project: str | None, is_reached: bool) -> Iterator[tuple[str, str, str | None]]:
    again = f"Run `mem init --agent {agent.name}`."
    found = {
        scope: one for scope in map(Scope, agent.hook_files()) if (one := installing.installed_hooks(agent, scope))
    }
    if not found:
        yield "fault", "They are not installed.", again
    if switch := switched_off(agent):
        yield "fault", switch, "Take that setting out."
        return
    for scope, installed in found.items():
        file = installing.hooks_file(agent, scope)
        mend = again if scope is Scope.USER else f"Run `mem hooks install --agent {agent.name} --scope {scope}`."
        if scope is not Scope.USER and not _is_ours(installed.command):
            yield "note", f"{file}: {_NOT_RUN}", mend
        elif not installed.is_current:  # an earlier version's hook would take the test for a real event
            yield "fault", f"{file} has the hooks of another version of Hardwon, or they were edited.", mend
        elif (answer := probe(agent, installed.command, folder)).fault:
            yield "fault", f"{file}: {answer.fault}", mend if is_reached else "Mend the memory first."
        elif project and answer.project != project:
            yield "fault", f"They use the project {answer.project}.", f"Take MEM_PROJECT out of {file}."
        elif "--quiet" in installed.command.split():
            yield "note", "They learn, and show the agent nothing.", f"Run `mem hooks install --agent {agent.name}`."
        else:
            yield "ok", f"An event through {file} was answered.", agent.next_step or None


def _server(
    agent: Agent, try_server: Callable[..., str | None], is_reached: bool
) -> Iterator[tuple[str, str, str | None]]:
    again = f"Run `mem init --agent {agent.name}`."
    listed = {scope: installing.installed_server(agent, scope) for scope in map(Scope, agent.server_files())}
    if not (found := {scope: command for scope, command in listed.items() if command is not None}):
        yield "fault", "It is not installed.", again
    for scope, command in found.items():
        file = installing.server_file(agent, scope)
        if not command:
            yield "note", f"{file} reaches it by a URL, which was not tried.", None
        elif scope is not Scope.USER and not _is_ours(shlex.join(command)):
            yield "note", f"{file}: {_NOT_RUN}", None
        elif fault := try_server(*command):
            mend = again if scope is Scope.USER else f"Put `mem` on the PATH, or correct {file}."
            yield "fault", f"{file}: {fault}", mend if is_reached else "Mend the memory first."
        else:
            yield "ok", f"A call through {file} was answered.", None


def _background() -> Iterator[tuple[str, str, str | None]]:
    for one in outages.current():
        if one.work == "asking":  # the test event has just shown whether it still fails
            yield "note", f"The hooks' last question got no advice: {one.detail}", None
        else:
            yield "fault", f"The hooks' {one.work} last failed: {one.detail}", "Mend that, and run `mem hooks flush`."
    for log in misreadings():
        detail = f"{log.not_understood:,} of {log.calls:,} calls in the newest {log.format} log were not understood."
        yield "fault", detail, "Upgrade Hardwon, and run `mem init` again."
    for setback in distiller.read_status().setbacks.values():
        yield "fault", f"The distiller failed: {setback.detail}", "Run `mem distill`, or `mem distiller off`."


def _guarded(subject: str, found: Iterator[tuple[str, str, str | None]]) -> Iterator[Finding]:
    """A settings file that cannot be read is a finding too."""
    try:
        for state, detail, remedy in found:
            yield Finding.model_validate({"subject": subject, "state": state, "detail": detail, "remedy": remedy})
    except HardwonError as error:
        yield Finding(subject=subject, state="fault", detail=str(error), remedy="Correct that file.")


def _is_ours(command: str) -> bool:
    """A repository's settings come from whoever wrote to it, so only Hardwon's own command is run from there."""
    try:
        words = shlex.split(command := command.removesuffix(" || true"))
    except ValueError:
        return False
    programs = ["mem"], [sys.executable, "-P", "-m", "hardwon"]
    calls = ([*program, *verb] for program in programs for verb in (["hooks", "run"], ["mcp"]))
    return shlex.join(words) == command and any(words[: len(call)] == call for call in calls)
