"""Whether a guard stops a line, and what the one who is stopped is told."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from hardwon.guards.lines import Run, read_line
from hardwon.guards.patterns import fits, read_pattern, runs_of

_MAX_TOLD = 3
_LESSON_LENGTH = 1000
_IsHere = Callable[[str], bool]


class Terms(NamedTuple):
    """A guard, without the libraries that its model needs."""

    never: str | None = None
    instead: str | None = None
    before: str | None = None
    require: str | None = None
    editing: str | None = None


class Stop(NamedTuple):
    why: str
    remedy: str
    is_final: bool
    """Nothing that is run first would let the line through."""


def stop_of(terms: Terms, line: str, passed: Collection[int] = (), is_here: _IsHere = lambda _: True) -> Stop | None:
    """`passed` has the positions of the required commands that passed since the last edit.

    What passes here says nothing of another repository, so `before` holds only in a folder that `is_here`.
    """
    if terms.never and _concerned(terms.never, terms.instead, line):
        remedy = f"Run this in its place: {terms.instead}" if terms.instead else "Do not run it in another form."
        return Stop(f"`{terms.never}` is not to be run here.", remedy, is_final=True)
    if terms.before and terms.require:
        lacking = [wanted for at, wanted in enumerate(read_pattern(terms.require)) if at not in passed]
        for run in _concerned(terms.before, terms.require, line):
            if is_here(run.folder) and not all(
                any(fits(wanted, earlier) for earlier in run.after) for wanted in lacking
            ):
                return Stop(
                    f"`{terms.require}` has to pass before `{terms.before}`, and has not since the last edit.",
                    f"Run this first, with no pipe or `;` after it to hide its exit code: {terms.require}",
                    is_final=False,
                )
    return None


def passed_in(require: str, line: str, is_here: _IsHere = lambda _: True) -> list[int]:
    """The positions of the required commands that passed, if the line exited with 0."""
    decisive = [run for run in read_line(line).decisive if is_here(run.folder)]
    return [at for at, wanted in enumerate(read_pattern(require)) if any(fits(wanted, run) for run in decisive)]


def failed_in(require: str, line: str) -> list[int]:
    """The positions of the required commands that are to blame, if the line failed: it ends with them."""
    last = read_line(line).runs[-1:]
    return [at for at, wanted in enumerate(read_pattern(require)) if any(fits(wanted, run) for run in last)]


def told(stops: Sequence[tuple[str, str, Stop]]) -> str:
    """From each note's id and text, and its stop. Stored text is indented, so none of it can pose as a heading."""
    parts = []
    for id, lesson, stop in stops[:_MAX_TOLD]:
        text = lesson if len(lesson) <= _LESSON_LENGTH else f"{lesson[:_LESSON_LENGTH]}… (`mem show {id}` has it all)"
        lines = f"Stopped by the user's guard {id}: {stop.why}\n{text}\n{stop.remedy}".splitlines()
        parts.append("[hardwon] " + "\n  ".join(lines))
    return "\n".join(parts)


def _concerned(pattern: str, way_out: str | None, line: str) -> list[Run]:
    """The way out is spared where it fits the pattern itself, as `uv run pytest` fits `pytest`."""
    concerned = []
    for wanted in read_pattern(pattern):
        ways = [way for way in runs_of(way_out or "") if fits(wanted, way)]
        runs = (run for run in read_line(line).runs if fits(wanted, run))
        concerned += [run for run in runs if not any(_takes(way, wanted, run) for way in ways)]
    return concerned


def _takes(way: Run, wanted: Run, run: Run) -> bool:
    """Only the least that sets the way out apart is asked for: its launchers, else its arguments, else its spelling."""
    command, stopped = way.layers[-1], wanted.layers[-1]
    args = stopped.args if command.program == stopped.program else command.args
    launched = replace(way, layers=(*way.layers[:-1], replace(command, args=args)))
    for telling in (launched, way):
        if not fits(telling, wanted):
            return fits(telling, run)
    return fits(launched if not fits(launched, wanted, as_spelled=True) else way, run, as_spelled=True)
