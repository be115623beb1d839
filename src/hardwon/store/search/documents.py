"""What the index is given, and what it hands to the model."""

import hashlib
from dataclasses import dataclass
from typing import Self, TypeVar

T = TypeVar("T")

_EVIDENCE_TYPES = ("record", "message", "doc")
_MAX_GIST = 1000


@dataclass(frozen=True)
class Document:
    """The searchable side of an entity."""

    pk: int
    entity_type: str
    tool: str | None
    text: str
    """Found by its words."""
    gist: str
    """Found by its meaning."""

    @property
    def labelled(self) -> str:
        """Its type and its tool are searchable words too."""
        return f"{self.entity_type} {self.tool or ''}\n{self.text}"


@dataclass(frozen=True)
class Gist:
    """A text that is owed a vector."""

    pk: int
    text: str
    digest: bytes

    @classmethod
    def of(cls, document: Document) -> Self:
        text = document.gist[:_MAX_GIST]
        return cls(document.pk, text, hashlib.blake2b(text.encode(), digest_size=16).digest())


def of_type(entity_type: str | None, for_evidence: T, for_memory: T) -> list[T]:
    """The parts of the word index that hold a type, or all of them."""
    if entity_type is None:
        return [for_evidence, for_memory]
    return [for_evidence if entity_type in _EVIDENCE_TYPES else for_memory]
