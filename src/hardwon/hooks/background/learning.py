"""Deliver the spool to the memory. An entry is deleted only once it is stored, and sending it twice adds nothing."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from hardwon.client import Memory
from hardwon.client.background import distill_if_due
from hardwon.hooks import outages, spool
from hardwon.hooks.background.reporting import report_showings
from hardwon.hooks.background.trials import judge_trials
from hardwon.hooks.events import is_written
from hardwon.hooks.folder import destination_folder, hooks_folder, locked
from hardwon.hooks.spool import Spool, Turn
from hardwon.importing import ImportOptions, Omissions, import_log
from hardwon.importing.instructions import send_instructions
from hardwon.model.evidence import IngestStatus, Record
from hardwon.model.problems import HardwonError, InvalidInputError, UnavailableError
from hardwon.redaction import redact

_JOB_SECONDS = 120
_RECORDS_AT_ONCE = 20
_FORGOTTEN_SECONDS = 30 * 86400
_EMPTY_SECONDS = 86400


def learn() -> str | None:
    """Returns the last fault, if there was one."""
    with locked(destination_folder() / "learning.lock"):
        return _deliver_all()


def learn_in_turn() -> None:
    """One process works and one waits, which then sees all that any others came for."""
    with ExitStack() as work, suppress(BlockingIOError):
        with locked(destination_folder() / "waiting.lock", wait=False):
            work.enter_context(locked(destination_folder() / "learning.lock"))
        _deliver_all()


def _deliver_all() -> str | None:
    fault = None
    if waiting := spool.due():
        try:
            with _without_own_project(), Memory() as memory:
                for one in waiting:
                    try:
                        _deliver(memory, one)
                    except UnavailableError:
                        raise
                    except (HardwonError, OSError, ValueError) as error:  # it holds up no other conversation
                        fault = str(error)
        except HardwonError as error:
            fault = str(error)
        if fault:
            outages.begin("learning", fault)
        else:
            outages.end("learning")
    _sweep()
    return fault and redact(fault)


@contextmanager
def _without_own_project() -> Iterator[None]:
    """This process delivers other conversations' turns too, and each states its own."""
    own = os.environ.pop("MEM_PROJECT", None)
    try:
        yield
    finally:
        if own is not None:
            os.environ["MEM_PROJECT"] = own


def _deliver(memory: Memory, own: Spool) -> None:
    marks = own.entries("begun", "ended")
    # What came after the last end belongs to a turn that is still going on.
    last = max(own.entries("ended"), default=None)
    marks, records, trials = (
        [file for file in files if last is None or file <= last]
        for files in (marks, own.entries("record"), own.entries("trial"))
    )
    try:
        turn = Turn(*json.loads(marks[-1].read_bytes()))
        source, statuses = _store(memory, turn, records)
    except (InvalidInputError, json.JSONDecodeError):  # it would be refused for ever
        _delete([*records, *marks])
        raise
    _delete(records)
    learned = [memory.ingest_status(one.ingest_id, project=one.project, wait=_JOB_SECONDS) for one in statuses]
    if all(status.has_ended for status in learned):
        judge_trials(memory, trials, source)
    _delete(marks)
    if statuses:
        report_showings(memory, own, turn.run_id, statuses[-1].project)
    if turn.cwd and statuses and not Omissions(exclude=tuple(turn.exclude)).excludes(turn.cwd):
        with suppress(HardwonError, OSError):  # the turn is stored, and the next one tries again
            send_instructions(memory, turn.cwd, statuses[-1].project)


def _store(memory: Memory, turn: Turn, spooled: list[Path]) -> tuple[str, list[IngestStatus]]:
    """Returns the records' source too."""
    omissions = Omissions(exclude=tuple(turn.exclude))
    if omissions.excludes(turn.project):
        return turn.run_id, []
    if is_written(turn.transcript):
        path = Path(turn.transcript)
        source = f"transcript:{turn.session}/{path.name}" if turn.session else f"transcript:{path.name}"
        options = ImportOptions(turn.project, source, omissions=omissions, session=turn.session or None)
        return source, import_log(memory, path, options).statuses
    statuses = []
    for start in range(0, len(spooled), _RECORDS_AT_ONCE):
        part = spooled[start : start + _RECORDS_AT_ONCE]
        records = [Record.parse(json.loads(file.read_bytes())) for file in part]
        if kept := [omissions.apply(record) for record in records if not omissions.excludes(record.cwd)]:
            run_id = turn.run_id
            statuses.append(memory.ingest(kept, project=turn.project, source=run_id, run_id=run_id, wait=False))
    return turn.run_id, statuses


def _delete(files: list[Path]) -> None:
    for file in files:
        file.unlink(missing_ok=True)


def _sweep() -> None:
    """Forget the conversations that ended long ago."""
    long_ago = time.time() - _FORGOTTEN_SECONDS
    kept = [file for files in ("shown/*", "stops/*", "passes/*", "to-*/cues/*") for file in hooks_folder().glob(files)]
    with suppress(FileNotFoundError):  # a hook has deleted one meanwhile
        _delete([file for file in kept if file.stat().st_mtime < long_ago])
    for one in spool.spools():
        changed, left = one.folder.stat().st_mtime, list(one.folder.iterdir())
        if changed < (long_ago if left else time.time() - _EMPTY_SECONDS) and not one.is_due:
            _delete(left)
            one.folder.rmdir()


if __name__ == "__main__":
    try:
        learn_in_turn()
        distill_if_due()
    except Exception as error:  # nobody reads this process's output
        outages.begin("learning", f"{type(error).__name__}: {error}")
