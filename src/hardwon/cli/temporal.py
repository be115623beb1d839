"""Commands for Temporal."""

import json
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer

from hardwon.cli.options import AsJson, Project
from hardwon.cli.output import complain, counted, say, say_json
from hardwon.cli.parsing import Command
from hardwon.model.problems import InvalidInputError, UnavailableError, missing_extra

app = typer.Typer()
_group = typer.Typer(help="Run workflows that learn, and learn from Temporal's histories.", no_args_is_help=True)
app.add_typer(_group, name="temporal", rich_help_panel="Temporal")

_LEARNING = "AgentLearningWorkflow"
_Queue = Annotated[str, typer.Option("--task-queue", envvar="TEMPORAL_TASK_QUEUE", help="Temporal's task queue.")]


@_group.command(cls=Command)
def worker(
    routes: Annotated[Path | None, typer.Option(help="A YAML or JSON file of the ways to do each task.")] = None,
    task_queue: _Queue = "hardwon",
    project: Project = None,
) -> None:
    """Serve AgentLearningWorkflow."""
    _need_extra()
    import asyncio

    from hardwon.client import Memory
    from hardwon.temporal import read_routes, running, server

    known = read_routes(routes) if routes else []
    greeting = f"Working on the task queue {task_queue}, with {counted(len(known), 'route')}."

    async def serve() -> None:
        async with server.connected() as client:
            with Memory(project=project) as memory:
                await running.work(client, memory, known, task_queue, lambda: complain(greeting))

    asyncio.run(serve())


@_group.command(cls=Command, context_settings={"allow_extra_args": True})
def start(
    context: typer.Context,
    input: Annotated[str, typer.Option(help='JSON, such as {"tool": "kubectl", "task": "debug-pod"}.')],
    workflow: Annotated[str, typer.Option(help="The workflow's type.")] = _LEARNING,
    id: Annotated[str | None, typer.Option(help="The workflow's id. Defaults to a new one.")] = None,
    wait: Annotated[bool, typer.Option(help="Wait for the result.")] = True,
    task_queue: _Queue = "hardwon",
    project: Project = None,
    as_json: AsJson = False,
) -> None:
    """Start a workflow, and print its result."""
    _need_extra()
    import asyncio

    from hardwon.settings import Settings
    from hardwon.temporal import running, server
    from hardwon.temporal.learning.shapes import Input

    given = _parsed([input, *context.args])
    if workflow == _LEARNING:
        asked = Input.parse(given, "--input: ")
        chosen = Settings.read(project=project or asked.project).project
        given = asked.model_copy(update={"project": chosen}).model_dump(exclude_none=True)
    reminder = f"Still waiting. It needs a worker on the task queue {task_queue}, and a memory that answers."

    async def run() -> dict[str, Any]:
        async with server.connected() as client:
            handle = await running.begin(client, workflow, given, task_queue, id)
            started = {"workflow_id": handle.id, "run_id": handle.result_run_id}
            return started | ({"result": await running.result_of(handle, lambda: complain(reminder))} if wait else {})

    ended = asyncio.run(run())
    if as_json:
        say_json(ended)
    elif not wait:
        say(ended["workflow_id"])
    elif workflow == _LEARNING:
        _show(ended["result"])
    else:
        say(json.dumps(ended["result"], ensure_ascii=False, default=str))


@_group.command("import", cls=Command)
def import_(
    query: Annotated[str | None, typer.Option(help="A visibility query, such as \"WorkflowType = 'Deploy'\".")] = None,
    follow: Annotated[bool, typer.Option("--follow", help="Go on importing as runs begin and grow.")] = False,
    interval: Annotated[float, typer.Option(min=0.1, help="Seconds between looks, with --follow.")] = 10,
    exclude: Annotated[list[str] | None, typer.Option(help="An activity to leave out; * is any text.")] = None,
    no_payloads: Annotated[bool, typer.Option("--no-payloads", help="Leave out arguments and results.")] = False,
    wait: Annotated[bool, typer.Option(help="Wait until the runs are learned.")] = True,
    project: Project = None,
    as_json: AsJson = False,
) -> None:
    """Learn from the histories of a server's runs."""
    _need_extra()
    import asyncio
    import math

    from hardwon.client import Memory
    from hardwon.formats.temporal import Recording
    from hardwon.temporal import server
    from hardwon.temporal.importing import ImportedRun, Importer

    async def bring(memory: Memory) -> list[ImportedRun]:
        runs = []
        async with server.connected() as client:
            importer = Importer(client, memory, Recording(exclude or (), not no_payloads), query)
            async for run in importer.follow(interval) if follow else importer.catch_up():
                if not as_json:
                    records = sum(status.records for status in run.statuses)
                    say(f"{run.workflow_id}  {run.workflow_type}  {counted(records, 'record')}")
                if not follow:
                    runs.append(run)
                elif as_json:
                    typer.echo("\n".join(status.model_dump_json() for status in run.statuses))
        return runs

    with Memory(project=project) as memory:
        runs = asyncio.run(bring(memory))
        statuses = [
            memory.ingest_status(status.ingest_id, project=status.project, wait=math.inf) if wait else status
            for run in runs
            for status in run.statuses
        ]
    if as_json:
        say_json(statuses)
    complain(f"Imported {counted(len(runs), 'run')}." if runs else "No run has anything new.")
    if failed := [status for status in statuses if status.status == "failed"]:
        raise UnavailableError(f"{counted(len(failed), 'job')} failed ({failed[0].error}): see `mem status`")


def _need_extra() -> None:
    if find_spec("temporalio") is None:
        raise missing_extra("Temporal", "temporal")


def _parsed(words: list[str]) -> object:
    """A shell turns an unquoted object into one `name:value` for each field, or only drops its quotes."""
    if len(words) == 1 and re.fullmatch(r'\{\w+:[^"{}]*\}', words[0]) and "," in words[0]:
        words = words[0][1:-1].split(",")
    if len(words) > 1:
        pairs = [word.partition(":") for word in words]
        if all(name.isidentifier() and colon for name, colon, _ in pairs):
            return {name: value for name, _, value in pairs}
        raise InvalidInputError("--input: it came in several pieces: put the JSON in single quotes")
    try:
        return json.loads(words[0])
    except (ValueError, RecursionError) as error:
        raise InvalidInputError(f"--input: it is not JSON ({error}): put an object in single quotes") from None


def _show(result: dict[str, Any]) -> None:
    say(f"The task {'succeeded' if result['success'] else 'failed'}. {result['reasoning']}", bold=True)
    if result["outcome"]:
        say(result["outcome"])
    if result["decision_id"]:
        say(result["decision_id"], dim=True)
    for reason in result["unrecorded"]:
        complain(f"Not recorded by {reason}")
