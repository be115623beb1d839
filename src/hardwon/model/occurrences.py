"""What the learner reads out of one run. All of it can be derived again from the records."""

from datetime import datetime
from typing import Literal

from hardwon.model.fields import Shape


class Symptom(Shape):
    """An error, reduced to what identifies it."""

    tool: str
    """Empty when a question names neither a tool nor a command."""
    command: str
    error: str
    """The lines that state the cause."""
    signature: str
    """A digest that is equal for the same error."""
    shape: str
    """A digest that is equal for errors that differ in names alone."""
    vague: bool = False
    """The error identifies nothing by itself, so the signature covers the command too."""
    asides: tuple[str, ...] = ()
    """Other lines of the output, which may hold names that a fix needs."""
    context: tuple[str, ...] = ()
    """The project's files that the output points into."""
    site: str = ""
    """The project's line of code that a traceback ends in, or that a linter quotes."""
    raiser: str = ""
    """The file and function that raised it."""


class FileEdit(Shape):
    paths: tuple[str, ...]
    removed: str = ""
    """The lines that it took out, if they are known."""
    added: str = ""


ArgumentKind = Literal["setting", "dropped", "copied", "respelled", "named", "looked up", "own"]


class Argument(Shape):
    """Where a value in a tool's call came from."""

    path: tuple[str | int, ...]
    kind: ArgumentKind
    origin: tuple[str | int, ...] = ()
    """Of one that is copied, its path in the failed call."""
    source: str = ""
    """Of one that was looked up, the tool."""


class CallForm(Shape):
    """A call of a tool that is no shell, and what another request has in place of its values."""

    text: str
    arguments: tuple[Argument, ...]
    """Of a correction, those that it changed. Of another call, those that are no setting."""


class Action(Shape):
    """One step of a remedy."""

    kind: Literal["command", "correction", "edit", "instruction"]
    """A correction is the failed command or call, run again with a change. An instruction is for no shell."""
    edit: FileEdit | None = None
    """None for an edit that a person described."""
    call: CallForm | None = None
    """None for a shell's command, and for a call that a person wrote."""
    quotes: str = ""
    """Of a correction that quotes each word with one of these marks."""
    text: str
    """As an agent is shown it."""
    key: str
    """A digest that is equal for steps that do the same."""


class Sighting(Shape):
    """A run met an error, whether or not it solved it."""

    symptom: Symptom
    position: int
    passed_on_retry: bool
    at: datetime


class Occurrence(Shape):
    """A run overcame an error."""

    symptom: Symptom
    actions: tuple[Action, ...]
    remedy: str
    """A digest of the actions. Occurrences with one tool, signature and remedy are one fix."""
    did_not_help: tuple[str, ...]
    failed_at: int
    fixed_by: tuple[int, ...]
    confirmed_at: int
    strength: float
    """How well the run proves the remedy, from 0 to 1."""
    pattern: str = ""
    """A digest of the error and the remedy without their names. Occurrences that share it are one fix too."""
    doubt: str = ""
    """The rule by which one agent's log is not enough to offer it."""
    is_obvious: bool = False
    """The failure's own output says to do this."""
    at: datetime


class Miss(Shape):
    """A run tried these actions, and the error came back."""

    tool: str
    signature: str
    actions: tuple[Action, ...]
    position: int
    at: datetime


class RunErrors(Shape):
    sightings: tuple[Sighting, ...]
    """One for each tool and signature."""
    occurrences: tuple[Occurrence, ...]
    misses: tuple[Miss, ...]
