"""What a hook is told, whichever agent tells it. These are plain classes, since `typing` loads slowly."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    Moment = Literal["start", "prompt", "before", "after", "compact", "end"]
    """Of a conversation, a prompt, a call, a compaction and a turn."""


class Step:
    """A tool's call, and what came of it."""

    def __init__(
        self,
        tool: str,
        command: str,
        output: str,
        failed: bool,
        exit_code: int | None = None,
        *,
        has_ended: bool = True,
    ) -> None:
        self.tool = tool
        self.command = command
        """A shell's script, or any other tool's arguments as JSON."""
        self.output = output
        self.failed = failed
        self.exit_code = exit_code
        self.has_ended = has_ended
        """False if it goes on, or nothing says how it ended. Then it has neither failed nor passed."""


class Call:
    """What guards need to know of a tool's call: its command, or the files that it edits."""

    def __init__(self, command: str = "", *, files: list[str] | None = None) -> None:
        self.command = command
        self.files = [file for file in files or () if file]


class Event:
    def __init__(
        self,
        agent: str,
        moment: "Moment",
        conversation: str,
        cwd: str,
        *,
        transcript: str = "",
        session: str = "",
        prompt: str = "",
        call: Call | None = None,
        step: Step | None = None,
        has_lost_context: bool = False,
        reaches_agent: bool = True,
        reaches_person: bool = True,
    ) -> None:
        self.agent = agent
        self.moment = moment
        self.conversation = conversation
        self.cwd = cwd
        self.transcript = transcript
        self.session = session
        """Given where the transcript's name does not tell one conversation from another."""
        self.prompt = prompt
        self.call = call or Call()
        self.step = step
        """After a call, unless the user interrupted it."""
        self.has_lost_context = has_lost_context
        self.reaches_agent = reaches_agent
        self.reaches_person = reaches_person
        """Whether the answer to this event can be shown. What cannot is not used up."""

    @property
    def run_id(self) -> str:
        return f"{self.agent}:{self.conversation}"

    @property
    def has_transcript(self) -> bool:
        return is_written(self.transcript)


def is_written(transcript: str) -> bool:
    """An agent can be told to keep none."""
    return os.path.isfile(transcript) and os.path.getsize(transcript) > 0  # noqa: PTH113, PTH202 - pathlib loads slowly
