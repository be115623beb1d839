"""Tell the person when proposals wait for them: when there is a new one, and otherwise once a day."""

import json
import time
from contextlib import suppress
from typing import NamedTuple

from hardwon.hooks.asking import Asker
from hardwon.hooks.folder import destination_folder, write_whole
from hardwon.hooks.outages import OutageError
from hardwon.hooks.places import checksum

_LOOK_SECONDS = 600
_REPEAT_SECONDS = 86400
_COUNTED = 50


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
    ids = _proposals(project)
    if not ids or (ids <= set(told.ids) and now - told.at < _REPEAT_SECONDS):
        write_whole(file, told._replace(looked_at=now))
        return ""
    write_whole(file, _Told(now, now, tuple(ids)))
    many = f"{_COUNTED} or more" if len(ids) >= _COUNTED else len(ids)
    return f"Hardwon: {'1 proposal waits' if many == 1 else f'{many} proposals wait'} for you. Run `mem review`."


def _proposals(project: str) -> set[str]:
    """A slow answer here is no outage, and must not cost the agent its advice."""
    asker, ids = Asker(), set()
    with suppress(OutageError):
        ids |= {one["id"] for one in asker.ask("proposals", project=project, limit=_COUNTED)["proposals"]}
        ids |= {one["id"] for one in asker.ask("guards", project=project)["proposals"]}
    return ids
