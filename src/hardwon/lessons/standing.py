"""What a lesson's sayings add up to."""

from collections.abc import Sequence
from datetime import datetime

from hardwon.learn.trust import independent
from hardwon.lessons.guarding import guard_in
from hardwon.model.fixes import Origin
from hardwon.model.guards import Guard
from hardwon.model.lessons import StoredSaying


def conversations(said: Sequence[StoredSaying]) -> int:
    """A fork and its parent are one."""
    return len(independent(Origin(run=one.run_pk, ingest_id="", source=None, lineage=one.lineage) for one in said))


def times_said(said: Sequence[StoredSaying]) -> list[datetime]:
    """Once for each turn, however many finders or forks have it."""
    return list({one.digest: one.at for one in said}.values())


def wording(said: Sequence[StoredSaying], standing: str | None) -> StoredSaying:
    """A wording that stands is kept while anyone said it. Otherwise the first of a model, which had the context."""
    return min(
        said,
        key=lambda one: (one.saying.statement != standing, not one.is_trusted, one.saying.finder in ("rule", "habit")),
    )


def guard_of(said: Sequence[StoredSaying], texts: Sequence[str]) -> Guard | None:
    """One that a model proposed, or else one that these texts spell out."""
    proposed = (one.saying.guard for one in said)
    return next(filter(None, (*proposed, *map(guard_in, texts))), None)
