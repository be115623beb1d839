"""Sync connectors. Nothing but the status is written until a connector has fetched everything."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from hardwon.connectors import status
from hardwon.connectors.config import Connector
from hardwon.connectors.cursor import Cursor
from hardwon.connectors.evidence import store, without_secrets
from hardwon.connectors.files import replacing
from hardwon.connectors.inbox import revised_lines
from hardwon.connectors.live import fetch
from hardwon.connectors.live.job import Job
from hardwon.connectors.schedule import Occasion, due_at
from hardwon.connectors.status import ConnectorStatus, SyncResult
from hardwon.connectors.workspace import Workspace
from hardwon.learn.words import shorten
from hardwon.model.chat import Message
from hardwon.model.fields import Changes, storable
from hardwon.model.problems import HardwonError, RateLimitedError

if TYPE_CHECKING:
    from hardwon.client import Memory

_LOCK_SECONDS = 120
_ERROR_LENGTH = 600


def refresh(memory: "Memory", name: str | None = None, *, allow_erasure: bool = False) -> list[SyncResult]:
    """Force a sync of the current workspace's connectors, or of the one that is named.

    A connector's failure is in its result. Only a missing or bad setup raises, as `InvalidInputError`.
    """
    return list(sync(memory, Workspace.find(), name, Occasion.FORCED, allow_erasure=allow_erasure))


def sync(
    memory: "Memory", workspace: Workspace, name: str | None, occasion: Occasion, *, allow_erasure: bool = False
) -> Iterator[SyncResult]:
    for own_name, connector in workspace.connectors(name).items():
        try:
            with _alone(workspace, own_name):
                result = _attempt(memory, workspace, own_name, connector, occasion, allow_erasure)
        except OSError as error:
            problem = "another sync of it is still running" if isinstance(error, Timeout) else str(error)
            result = SyncResult(
                name=own_name,
                profile=workspace.profile_name,
                outcome="failed",
                ok=False,
                last_attempt=datetime.now(UTC),
                error=problem,
            )
        yield result


@contextmanager
def _alone(workspace: Workspace, name: str) -> Iterator[None]:
    lock = workspace.state(name, "lock")
    lock.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(lock, timeout=_LOCK_SECONDS):
        if not (ignore := lock.with_name(".gitignore")).exists():
            ignore.write_text("*\n")
        yield


def _attempt(
    memory: "Memory", workspace: Workspace, name: str, connector: Connector, occasion: Occasion, allow_erasure: bool
) -> SyncResult:
    file, now, project = workspace.state(name, status.SUFFIX), datetime.now(UTC), workspace.project
    last, minutes = status.read_status(file), workspace.interval_minutes(connector)
    if last and last.last_attempt <= now < (due := due_at(connector.kind, minutes, last, occasion)):
        return SyncResult(**dict(last), outcome="skipped", project=project, due_at=due)
    new = ConnectorStatus(name=name, profile=workspace.profile_name, ok=True, last_attempt=now, last_success=now)
    counts = {}
    try:
        counts = _gather(memory, workspace, name, connector, now, allow_erasure).model_dump(exclude={"unchanged"})
    except Exception as error:  # whatever one service answers, the others go on
        wait = timedelta(seconds=error.retry_after) if isinstance(error, RateLimitedError) else None
        failure = {
            "ok": False,
            "error": _described(error, workspace.variable(connector.secret_env) or ""),
            "last_success": last.last_success if last else None,
            "retry_at": datetime.now(UTC) + wait if wait else None,
        }
        new = new.model_copy(update=failure)
    with replacing(file) as text:
        text.write(new.model_dump_json(indent=2) + "\n")
    return SyncResult(**dict(new), **counts, outcome="synced" if new.ok else "failed", project=project)


def _gather(
    memory: "Memory", workspace: Workspace, name: str, connector: Connector, now: datetime, allow_erasure: bool
) -> Changes:
    cursor_file, inbox = workspace.state(name, "cursor.json"), workspace.inbox(name)
    cursor = Cursor.load(cursor_file, workspace.project, now - timedelta(days=connector.history_days))
    news = cursor.advance(list(fetch(Job(workspace, name, connector, cursor))), now, allow_erasure=allow_erasure)
    deletions = [Message(source=source, id=id, deleted=True) for source, id in sorted(news.gone)]
    # The files are written first, and take their places only once the store has the messages: the cursor last.
    with ExitStack() as files:
        staged = files.enter_context(replacing(cursor_file))
        staged.write(cursor.model_dump_json())
        staged.flush()
        if news.changed or news.gone:
            staged = files.enter_context(replacing(inbox, staged_in=cursor_file.parent))
            staged.writelines(revised_lines(inbox, news))
            staged.flush()
        return store(memory, [*deletions, *news.changed.values()], cursor.project)


def _described(error: Exception, credential: str) -> str:
    is_foreseen = isinstance(error, HardwonError | OSError)
    text = str(error) if is_foreseen else f"the answer was not understood ({type(error).__name__}: {error})"
    return shorten(without_secrets(storable(text), credential), _ERROR_LENGTH)
