"""Tell the person when proposals wait for them: when there is a new one, and otherwise once a day."""

import json
import time
from contextlib import suppress
from typing import NamedTuple

from hardwon.advising.checksums import checksum
from hardwon.hooks.asking import Asker
from hardwon.hooks.folder import destination_folder, write_whole
from hardwon.hooks.outages import OutageError

_LOOK_SECONDS = 600
_REPEAT_SECONDS = 86400
_COMPARED = 20


class _Told(NamedTuple):
    looked_at: float = 0
    at: float = 0
    ids: tuple[str, ...] = ()


def notice(project: str, *, is_start: bool) -> str:
    file, told, now = destination_folder() / "told" / checksum(project), _Told(), time.time()
    with suppress(OSError, ValueError, TypeError):
        told = _Told(*json.loads(file.read_bytes()))
    if not is_start and now - told.looked_at < _LOOK_SECONDS:
        return ""
    ids, total = _proposals(project)
    if not ids or (ids <= set(told.ids) and now - told.at < _REPEAT_SECONDS):
        write_whole(file, told._replace(looked_at=now))
        return ""
    write_whole(file, _Told(now, now, tuple(ids)))
    return f"Hardwon: {'1 proposal waits' if total == 1 else f'{total} proposals wait'} for you. Run `mem review`."


def _proposals(project: str) -> tuple[set[str], int]:
    """The first ones' ids, and how many there are. A slow answer is no outage, and costs the agent no advice."""
    asker, ids, total = Asker(), set(), 0
    with suppress(OutageError):
        page = asker.ask("proposals", project=project, limit=_COMPARED)
        ids, total = {one["id"] for one in page["proposals"]}, page["total"]
        guards = {one["id"] for one in asker.ask("guards", project=project)["proposals"] if one["origin"] == "fixes"}
        ids, total = ids | guards, total + len(guards)
    return ids, total
