"""What the index is given, and what it hands to the model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Document:
    """The searchable side of an entity."""

    pk: int
    tenant: str
    project: str
    entity_type: str
    tool: str | None
    text: str
    """Found by its words."""
    gist: str
    """Found by its meaning."""


@dataclass(frozen=True)
class Gist:
    """A text that is owed a vector."""

    pk: int
    text: str
    digest: bytes
