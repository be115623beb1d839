"""Count and name what `mem ingest` passed over."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from hardwon.cli.output import counted
from hardwon.formats.agents.runs import Skipped

_NAMED = 5


def skipped_lines(skipped: Skipped, files: Sequence[Path]) -> Iterator[str]:
    if skipped.rows:
        yield f"Skipped {counted(skipped.rows, 'row')} that held no message: {_commonest(skipped.kinds)}."
    if skipped.runs:
        yield f"Left out {counted(skipped.runs.total(), 'run')}: {_commonest(skipped.runs)}."
    if files:
        names = Counter(file.name if len(files) <= _NAMED else file.suffix or "no suffix" for file in files)
        named = ", ".join(names) if len(files) <= _NAMED else _commonest(names)
        yield f"Passed over {counted(len(files), 'file')} that held no log: {named}."


def every_skip(skipped: Skipped, files: Sequence[Path]) -> Iterator[str]:
    """For a dry run, which leaves nothing unnamed."""
    yield from (f"{file}: passed over" for file in files)
    yield from (f"Skipped {counted(count, 'row')}: {kind}" for kind, count in skipped.kinds.most_common())
    yield from (f"Left out {counted(count, 'run')}: {why}" for why, count in skipped.runs.most_common())


def not_understood(skipped: Skipped) -> str:
    return f"{counted(skipped.calls.total(), 'call')} not understood, and not learned from: {_commonest(skipped.calls)}"


def _commonest(counts: Counter[str]) -> str:
    more = f", and {len(counts) - _NAMED} more that --dry-run names" if len(counts) > _NAMED else ""
    return ", ".join(f"{name} ({count:,})" for name, count in counts.most_common(_NAMED)) + more
