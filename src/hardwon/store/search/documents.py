"""What the index is given, and what it hands to the model."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from typing import Self, TypeVar

from hardwon.model.entities import EVIDENCE_TYPES

T = TypeVar("T")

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
    """Found by its meaning. Without one, it has no vector."""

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


def of_types(entity_types: Collection[str] | None, for_evidence: T, for_memory: T) -> list[T]:
    """The parts of the word index that hold these types, or all of them."""
    are_evidence = {kind in EVIDENCE_TYPES for kind in entity_types or ()} or {True, False}
    return [for_evidence if is_evidence else for_memory for is_evidence in sorted(are_evidence, reverse=True)]
