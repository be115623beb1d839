"""Show progress on a terminal, and nothing elsewhere."""

from collections.abc import Callable
from time import monotonic

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

_REFRESH_SECONDS = 0.5


def progress_bars() -> Progress:
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


def count_down(label: str, remaining: Callable[[], int], advance: Callable[[], bool]) -> None:
    """Call `advance` until it has nothing to do."""
    with progress_bars() as progress:
        total, shown_at = remaining(), monotonic()
        task = progress.add_task(label, total=total)
        while advance():
            if monotonic() - shown_at > _REFRESH_SECONDS:
                progress.update(task, completed=max(0, total - remaining()))
                shown_at = monotonic()
