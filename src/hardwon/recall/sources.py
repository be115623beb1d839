"""What recall may look up to answer one question. A source is read-only, and holds only what the caller may read."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, Protocol

from hardwon.model.briefs import Recalled
from hardwon.model.commands import ProjectCommand
from hardwon.model.context import Candidate, Hit, Seen
from hardwon.model.entities import Entity
from hardwon.model.occurrences import Miss, Symptom
from hardwon.model.procedures import Procedure
from hardwon.model.work import Account
from hardwon.recall.file_signs import Nearby


class Sought(NamedTuple):
    text: str
    """It is searched by its words."""
    gist: str
    """It is searched by its meaning. Empty for no such search."""


class FixSource(Protocol):
    """Active fixes, best first. Keys are cheap to list, and a whole fix is not."""

    def with_signature(self, signature: str, limit: int) -> list[int]: ...

    def with_shape(self, shape: str, above: float, limit: int) -> list[int]:
        """Of those whose confidence is above this."""

    def similar(self, error: Sought, limit: int) -> dict[int, float | None]:
        """Each with its cosine, if the model gave one."""

    def candidates(self, pks: Collection[int], signature: str) -> dict[int, Candidate]:
        """Each as it overcame the error of this signature, if it ever did."""


class ErrorSource(FixSource, Protocol):
    def seen(self, symptom: Symptom) -> Seen: ...

    def of_any_status(self, signature: str) -> list[int]: ...

    def misses(self, symptom: Symptom, limit: int) -> list[Miss]:
        """The latest."""

    def written(self, sought: Sought) -> tuple[list[Hit], dict[int, Procedure]]:
        """The nearest notes and written procedures, and the whole of each procedure by its key."""

    def sections(self, sought: Sought) -> list[Hit]:
        """The nearest in any doc."""

    def doc_of(self, section: Hit) -> list[Entity]:
        """All its sections, in order."""


class BriefSource(Protocol):
    def nearest(self, task: Sought) -> Iterator[Iterator[Sequence[tuple[Recalled, float | None]]]]:
        """For each kind, its memories with their cosines: best first, and read a batch at a time."""

    def similar_work(self, task: Sought) -> list[Hit]:
        """The nearest earlier work, in no order."""

    def accounts(self, hits: Sequence[Hit]) -> list[tuple[Hit, Account]]:
        """Each with what it tells, but for the work of the conversation that asks."""

    def nearby(self, similar: Sequence[Hit]) -> Nearby:
        """The files of that work, and of the latest."""

    def commands(self) -> list[ProjectCommand]:
        """The project's, the best of each purpose first."""

    def expected(self) -> list[Recalled]:
        """What the project's latest conversations needed so often that the next one is likely to."""

    def standing_advice(self, limit: int) -> list[Recalled]:
        """What holds whatever the task. The kinds take turns, so that a small budget holds the best of each."""
