"""What a format of agents' logs tells of itself. Each is listed once, in `registry.py`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hardwon.formats.agents.runs import LoggedRun, Skipped


@dataclass(frozen=True)
class LogFormat:
    name: str
    """As `--format` takes it."""
    recognises: Callable[[Mapping[str, Any]], bool]
    """Whether one JSON object of a file shows that the file is in this format."""
    read: Callable[[Iterable[tuple[str, Any]], Skipped, Path | None], Iterator[LoggedRun]]
    """It is given the file's JSON values, each after its place, such as `line 3`, and the file's path if it has one."""
    grows: bool = False
    """It gets longer as the agent works, and its runs keep their ids. So it is watched, and a broken line skipped."""
    is_written_whole: bool = False
    """Nothing is appended to it, so a last line that is cut off is damaged, and not still being written."""
    companions: tuple[str, ...] = ()
    """Globs of the JSON files that lie among the logs and are none."""
