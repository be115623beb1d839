"""`mem run`: run a command unless a guard stops it, record it, and print the known fix if it fails."""

import os
import shlex
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from hardwon.advising.checksums import checksum
from hardwon.advising.framing import text_of
from hardwon.hooks import advice, cues, outages, showing, spool
from hardwon.hooks.events import Call, Step
from hardwon.hooks.launching import launch_learning
from hardwon.hooks.passing_through import pass_through
from hardwon.hooks.spool import Spool, Turn
from hardwon.hooks.workplace import Place
from hardwon.marks import follow_service
from hardwon.repositories import project_of

STOPPED = 126
"""A shell's exit code for a command that cannot be run."""

_INTERRUPTED = (129, 130, 131, 141, 143)
_LAUNCHERS = ("uv", "uvx", "pipx", "poetry", "pdm", "timeout", "time", "sudo", "xargs")
_CATCH_UP_SECONDS = 10
_DELIVERY_SECONDS = 30


def run(command: Sequence[str], *, project: str | None = None, run_id: str | None = None, wait: bool = False) -> int:
    """Returns the command's exit code, whatever becomes of the memory."""
    if os.environ.get("MEM_DISTILLING"):
        return pass_through(command)[0]
    with suppress(OSError):  # the folder may be gone
        follow_service(Path.cwd())
    if _is_stopped(shlex.join(command), project, run_id):
        return STOPPED
    code, output = pass_through(command)
    if code in _INTERRUPTED:
        return code
    try:
        cwd = str(Path.cwd())
        turn = Turn(_run_id(run_id), project or os.environ.get("MEM_PROJECT") or project_of(cwd))
        own = _take(Step("shell", shlex.join(command), output, bool(code), code), cwd, turn)
        _note_for_guards(shlex.join(command), place_of(project, run_id), failed=bool(code))
        if wait or os.environ.get("CI", "").lower() not in ("", "0", "false"):
            _deliver_now(own)
        else:
            launch_learning()
    except KeyboardInterrupt:
        pass
    except Exception as error:
        _remark(f"mem: this step may not be recorded: {error}")
    return code


def place_of(project: str | None, run_id: str | None = None) -> Place:
    """The shell stands for a conversation."""
    cwd = str(Path.cwd())
    return Place(cwd, _run_id(run_id), project)


def _is_stopped(line: str, project: str | None, run_id: str | None) -> bool:
    """Whatever goes wrong here, the command runs."""
    with suppress(Exception):
        place = place_of(project, run_id)
        if cues.may_concern("before", Call(line), place.cwd, place.named_project):
            from hardwon.hooks import guarding

            if stops := guarding.stops_of(line, place):
                _remark(guarding.text_of(stops))
                return True
    return False


def _note_for_guards(line: str, place: Place, *, failed: bool) -> None:
    if cues.may_concern("after", Call(line), place.cwd, place.named_project):
        from hardwon.hooks import guarding

        with suppress(outages.OutageError):
            guarding.after_command(line, place, failed=failed)


def _run_id(given: str | None) -> str:
    return f"shell:{given or os.environ.get('MEM_RUN_ID') or _this_shell()}"


def _take(step: Step, cwd: str, turn: Turn) -> Spool:
    conversation = f"{turn.run_id}:{turn.project or ''}"
    own = Spool.of(conversation)
    if step.failed:
        _await_earlier_steps()
    own.add_step(step, cwd)
    try:
        if step.failed:
            found = advice.on_failure(step, turn.project or "default", cwd)
            outages.end("asking")
            showing.show_once(found, conversation, turn.project or "default")
            for one in found:  # each time, since a person's screen scrolls
                _remark(text_of(one))
    except outages.OutageError as error:
        outages.begin("asking", str(error))
        _remark("mem: the memory did not answer: see `mem status`")
    finally:
        own.add("ended", turn)
    return own


def _await_earlier_steps() -> None:
    """The last command may have been the fix. A service may be hanging, and is not waited for as long."""
    deadline = time.monotonic() + (2 if os.environ.get("MEMORY_SERVICE_URL") else _CATCH_UP_SECONDS)
    # Nobody is delivering the turn of an agent that was killed, so only those that ended are waited for.
    while any(one.entries("ended") for one in spool.spools()) and not outages.current() and time.monotonic() < deadline:
        time.sleep(0.05)


def _deliver_now(own: Spool) -> None:
    """A CI job's machine may be gone before a background process is done."""
    outages.end("learning")  # only a new one is a reason to stop waiting
    launch_learning()
    deadline = time.monotonic() + _DELIVERY_SECONDS
    while own.is_due and time.monotonic() < deadline and not any(one.work == "learning" for one in outages.current()):
        time.sleep(0.05)
    if own.is_due:
        _remark("mem: this step still waits in the spool: see `mem status`")


def _this_shell() -> str:
    """Process ids come round again, so the parent's start, or without /proc the day, is part of the name."""
    pid, started = os.getppid(), time.strftime("%F")
    with suppress(OSError):
        while True:
            name, _, rest = Path(f"/proc/{pid}/stat").read_text(errors="replace").partition("(")[2].rpartition(")")
            if name not in _LAUNCHERS:
                break
            pid = int(rest.split()[1])
        started = Path("/proc/sys/kernel/random/boot_id").read_text() + rest.split()[19]
    return checksum(os.uname().nodename, str(pid), started)


def _remark(text: str) -> None:
    with suppress(OSError):
        print(text, file=sys.stderr)
