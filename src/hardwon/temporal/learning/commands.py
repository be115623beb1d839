"""Run a route's command, with no shell and a time limit."""

import asyncio
import json
import os
import shlex
import signal
import sys
import tempfile
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from temporalio import activity

from hardwon.model.fields import storable
from hardwon.redaction import redact, redact_step
from hardwon.temporal.learning.reports import ending, report_of
from hardwon.temporal.learning.routes import Route
from hardwon.temporal.learning.shapes import Assignment, TaskResult

_KEPT_BYTES = 64 * 1024
_MAX_REPORT_BYTES = 512 * 1024
_HEARTBEAT = 1.0
_LINGERING = 0.5
"""How long its output is still read after it has ended, when something that it started holds the pipe."""


class _Watcher(asyncio.SubprocessProtocol):
    """Keeps the end of what a process prints."""

    def __init__(self) -> None:
        self.output = bytearray()
        self.exited: asyncio.Future[None] = asyncio.Future()
        self.closed: asyncio.Future[None] = asyncio.Future()

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        self.output += data if isinstance(data, bytes) else data.encode()
        del self.output[: -2 * _KEPT_BYTES]

    def process_exited(self) -> None:
        self.exited.set_result(None)

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set_result(None)


async def run_command(route: Route, assignment: Assignment) -> TaskResult:
    """What it returns goes into the workflow's history, so it is redacted here."""
    slots = {"{tool}": assignment.tool, "{task}": assignment.task, "{context}": assignment.context}
    if optionlike := [word for word in route.command or () if slots.get(word, "").startswith("-")]:
        return TaskResult(
            False, f"Not run: {optionlike[0]} begins with a dash, and the command would take it for an option."
        )
    arguments = [slots.get(word, word) for word in route.command or ()]
    with tempfile.TemporaryDirectory(prefix="hardwon-") as folder:
        given, written = Path(folder, "assignment.json"), Path(folder, "report.json")
        given.write_text(json.dumps(asdict(assignment)))
        try:
            code, output = await _run(route, arguments, given, written)
        except OSError as error:
            code, output = 127, f"{error.filename or arguments[0]}: {error.strerror}"
        report = _written(written)
    command, output = redact_step(shlex.join(arguments), storable(output))
    output = ending(output, _KEPT_BYTES)
    success = code == 0 and report.success
    ran = {"role": "tool_result", "command": command, "text": output, "exit_code": code}
    outcome = redact(report.outcome) or output or f"Exit code {code}"
    return replace(report, success=success, outcome=outcome, records=report.records or [ran])


async def _run(route: Route, arguments: list[str], given: Path, written: Path) -> tuple[int, str]:
    loop = asyncio.get_running_loop()
    with given.open("rb") as stdin:
        process, watcher = await loop.subprocess_exec(
            _Watcher,
            *arguments,
            stdin=stdin,
            stderr=asyncio.subprocess.STDOUT,
            cwd=route.cwd,
            env={**os.environ, "MEM_REPORT_FILE": str(written)},
            start_new_session=True,
        )
    deadline = loop.time() + route.timeout
    try:
        while not watcher.exited.done() and (left := deadline - loop.time()) > 0:
            activity.heartbeat()
            await asyncio.wait([watcher.exited], timeout=min(left, _HEARTBEAT))
    finally:
        if (code := process.get_returncode()) is None and sys.platform != "win32":
            with suppress(ProcessLookupError):
                os.killpg(process.get_pid(), signal.SIGKILL)
        await asyncio.wait([watcher.closed], timeout=_LINGERING)
        process.close()
    output = watcher.output.decode(errors="replace")
    if code is None:
        return 124, f"{output.rstrip()}\nerror: timed out after {route.timeout:g} seconds"
    return code, output


def _written(path: Path) -> TaskResult:
    if not path.is_file():
        return TaskResult(success=True)
    try:
        if path.stat().st_size > _MAX_REPORT_BYTES:
            raise ValueError("it is larger than 512 KiB")
        said = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        return TaskResult(False, f"The report in MEM_REPORT_FILE cannot be read: {error}")
    return report_of({"success": True} | said if isinstance(said, dict) else said)
