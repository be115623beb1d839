"""Tell the tasks of a run that may have changed since it was last read."""

from dataclasses import dataclass

from hardwon.service.kinds import Reading
from hardwon.work.accounts import Told, key_of, tell_tasks
from hardwon.work.deeds import root_of
from hardwon.work.exchanges import exchanges_in
from hardwon.work.tasks import tasks_in


@dataclass
class _Bookmark:
    position: int = 0
    root: str = ""
    keys: frozenset[str] = frozenset()
    """Of the tasks before that position."""


def tell_open_tasks(reading: Reading) -> tuple[dict[str, Told], frozenset[str]]:
    """Also the keys of the earlier tasks, which are stored already."""
    name = reading.run.run_id or next((origin.ingest_id for origin in reading.origins.values()), "")
    mark, root = reading.bookmarks.of(_Bookmark), root_of(record.cwd or "" for record in reading.records)
    since, closed = (mark.position, mark.keys) if mark.root == root else (0, frozenset[str]())
    tasks = tasks_in(exchanges_in(*reading.since(since)))
    # The last task may yet turn out to have been no more than a remark on the one before.
    mark.position = tasks[-2][0].opened_at if len(tasks) > 1 else since
    mark.root, mark.keys = root, closed | {key_of(name, task) for task in tasks[:-2]}
    return tell_tasks(name, tasks, root), closed
