"""What waits to be learned: a folder for each conversation, and a file for each entry, deleted once it is stored."""

import json
import os
import time
from pathlib import Path
from typing import Literal, NamedTuple

from hardwon.advising.advice import ends_of
from hardwon.advising.checksums import checksum
from hardwon.hooks.events import Step
from hardwon.hooks.folder import destination_folder, write_whole
from hardwon.model.endings import NO_ENDING

Kind = Literal["begun", "ended", "record", "trial"]

_ABANDONED_SECONDS = 3600
_TEXT_LENGTH = 200_000


class Turn(NamedTuple):
    """Where a conversation's records are. Without a transcript, they are in the spool."""

    run_id: str
    project: str | None
    """None leaves it to the transcript, so that a session stays in the project that it began in."""
    transcript: str = ""
    exclude: tuple[str, ...] = ()
    cwd: str = ""
    session: str = ""


class Trial(NamedTuple):
    """A fix that was shown, and how often it had failed by then."""

    entry: str
    """Its id in the log."""
    fix: str
    at: float
    failures: int
    quiet: bool
    steps: list[str]
    keys: list[str] | None = None
    """Digests that replace `steps` when the turn is learned, so that no text waits here for long."""

    @classmethod
    def read(cls, file: Path) -> "Trial":
        fields = json.loads(file.read_bytes())
        if len(fields) > len(cls._fields):  # release 0.1.0 also wrote the successes
            del fields[3]
        return cls(*fields)


class Spool(NamedTuple):
    folder: Path

    @classmethod
    def of(cls, conversation: str) -> "Spool":
        return cls(destination_folder() / "spool" / checksum(conversation))

    def add(self, kind: Kind, entry: object) -> None:
        write_whole(self.folder / f"{time.time_ns()}-{os.getpid()}.{kind}", entry)

    def add_prompt(self, prompt: str) -> None:
        self._add_record({"role": "user"}, text=prompt)

    def add_step(self, step: Step, cwd: str) -> None:
        facts: dict[str, object] = {"role": "tool_result", "exit_code": step.exit_code, "is_error": step.failed}
        output = step.output if step.has_ended else f"{step.output}\n{NO_ENDING}".lstrip()
        self._add_record(facts, tool=step.tool, command=step.command, text=output, cwd=cwd)

    def entries(self, *kinds: Kind) -> list[Path]:
        """The oldest first."""
        return sorted(file for kind in kinds for file in self.folder.glob(f"*.{kind}"))

    @property
    def is_due(self) -> bool:
        """A turn has ended, or began so long ago that its agent may have been killed."""
        return bool(self.entries("ended")) or any(age(file) > _ABANDONED_SECONDS for file in self.entries("begun"))

    def _add_record(self, facts: dict[str, object], **texts: str) -> None:
        from datetime import UTC, datetime

        from hardwon.redaction import redact_fields

        clean = redact_fields(texts)
        # Cut after redaction, which might not know half a secret.
        clean = {name: ends_of(text, _TEXT_LENGTH) for name, text in clean.items()}
        self.add("record", {**facts, **clean, "timestamp": datetime.now(UTC).isoformat()})


def spools() -> list[Spool]:
    return [Spool(folder) for folder in sorted(destination_folder().glob("spool/*"))]


def due() -> list[Spool]:
    return [spool for spool in spools() if spool.is_due]


def age(entry: Path) -> float:
    return time.time() - int(entry.name.partition("-")[0]) / 1e9
