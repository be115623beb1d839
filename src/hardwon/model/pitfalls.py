"""What a distiller reads to find pitfalls."""

from datetime import datetime

from hardwon.model.fields import Shape

CATEGORY = "pitfall"
"""Of the learnings that it proposes."""


class Diagnosis(Shape):
    """What an agent said at the end of work in which something failed, and a check then passed."""

    at: datetime
    position: int
    """Of that reply."""
    evidence: list[int]
    """The positions of the request, the failure, the reply and the check."""
    request: str = ""
    failure: str = ""
    conclusion: str = ""
    check: str = ""
    """These four are dropped once they have been read."""
