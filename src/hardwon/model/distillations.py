"""What came of having a model read."""

from hardwon.model.distilling import Distilled, Unread

PROMPT_HEADING = "This is a request from Hardwon's distiller."
"""The first line of every prompt. A log that begins with it is the distiller's own, and is never ingested."""


class Distillation(Distilled):
    threads: int = 0
    """The chat threads that were drafted."""
    calls: int = 0
    characters: int = 0
    """Of the prompts that were sent."""
    failures: tuple[str, ...] = ()
    """What went wrong with each call that stored nothing."""
    stopped: str | None = None
    """Why it ended before it had tried everything."""
    unread: Unread = Unread(turns=0, calls=0, characters=0)
    """What is left. In a dry run, that is what would be sent."""
    undrafted: int = 0
    """The chat threads that are left. Their prompts are counted in `unread`."""
