"""Tell the memory what a conversation was shown and which of its calls were stopped, for the Overview's figures."""

from contextlib import suppress
from datetime import UTC, datetime

from hardwon.client import Memory
from hardwon.hooks import log
from hardwon.hooks.spool import Spool
from hardwon.model.problems import HardwonError

_LATEST = 1000


def report_showings(memory: Memory, own: Spool, run_id: str, project: str) -> None:
    """Each turn sends the earlier ones again, which brings their outcomes up to date and makes good a failed call."""
    entries = [one for one in log.read() if not one.quiet]
    meant = {name for name in {one.conversation for one in entries} if Spool.of(name).folder == own.folder}
    showings = [
        {name: getattr(one, name) for name in ("id", "kind", "memory_id", "characters", "followed")}
        | {"timestamp": datetime.fromtimestamp(one.at, UTC), "run_id": run_id}
        for one in entries
        if one.conversation in meant
    ]
    if showings:
        with suppress(HardwonError):  # an older service has no such route
            memory.report_showings(showings[:_LATEST], project=project)
