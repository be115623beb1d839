"""Remember, for `mem status`, the agents whose newest log holds calls that are not understood."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter

from hardwon.formats.agents.runs import LoggedRun, Skipped
from hardwon.model.fields import Shape
from hardwon.settings import Settings

_ENOUGH = 3
"""Fewer among others that were understood are an oddity of one conversation, and no change of the format."""


class Reading(Shape):
    """How the newest log of one format was read."""

    format: str
    file: str
    written_at: datetime
    calls: int
    not_understood: int
    reason: str

    @property
    def is_misread(self) -> bool:
        return self.not_understood >= min(_ENOUGH, self.calls)


_READINGS = TypeAdapter(dict[str, Reading])


def note_reading(format: str, path: Path, runs: Sequence[LoggedRun], skipped: Skipped) -> None:
    records = [record for run in runs for record in run.records]
    calls = sum(record.role == "tool_result" for record in records)
    written_at = max((record.timestamp for record in records if record.timestamp), default=None)
    if not calls or not written_at:
        return
    reason = max(skipped.calls, key=skipped.calls.__getitem__, default="")
    counts = {"calls": calls, "not_understood": skipped.calls.total(), "reason": reason}
    reading = Reading.model_validate({"format": format, "file": path.name, "written_at": written_at, **counts})
    file = _file()
    with suppress(OSError):  # a home that cannot be written costs only this notice
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        with FileLock(file.with_suffix(".lock")):
            known = _readings()
            if format not in known or known[format].written_at <= written_at:
                file.write_bytes(_READINGS.dump_json({**known, format: reading}))


def misreadings() -> list[Reading]:
    return [reading for reading in _readings().values() if reading.is_misread]


def _readings() -> dict[str, Reading]:
    try:
        return _READINGS.validate_json(_file().read_bytes())
    except (OSError, ValueError):
        return {}


def _file() -> Path:
    return Settings.read().home / "logs-read.json"
