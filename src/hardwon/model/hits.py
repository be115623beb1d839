"""What the search index finds, before it is ranked. Entities are named by their `pk`."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple


@dataclass(frozen=True)
class WordHits:
    """The entities that hold a query's words, each with its BM25 score."""

    words: list[dict[int, float]] = field(default_factory=list)
    """One mapping for each word."""
    phrase: dict[int, float] = field(default_factory=dict)
    """Those that hold all the words in the query's order."""
    memories: set[int] = field(default_factory=set)
    """The hits that are memory, not evidence."""


class Turn(NamedTuple):
    """A record's place in its run."""

    run: int
    position: int
    opening: str
    """How a message begins. Empty for a tool's result."""
    asks: bool
    """It is a message with a question near its end."""


class Traits(NamedTuple):
    """What ranking knows of an entity beside its text."""

    timestamp: datetime
    confidence: float | None = None
    """Of a memory."""
    turn: Turn | None = None
    """Of a record."""
