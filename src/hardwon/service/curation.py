"""What people's part in a learned memory is worth once no run teaches it."""

from collections.abc import Sequence

import sqlalchemy as sa

from hardwon.model.entities import Status
from hardwon.model.fixes import Trial
from hardwon.store import links, outcomes, versions


def is_curated(connection: sa.Connection, pk: int) -> bool:
    """Someone has edited, approved, retired or linked it, or reported on it."""
    return was_worked_on(connection, pk) or links.any_of(connection, pk)


def was_worked_on(connection: sa.Connection, pk: int) -> bool:
    return bool(versions.of(connection, pk) or outcomes.latest(connection, pk, 1))


def status_by_reports(reported: Sequence[Trial]) -> Status:
    """Of one that nobody has decided on. Without a report it is only linked to, which is no word that it works."""
    if not reported:
        return "proposed"
    return "active" if 2 * sum(trial.success for trial in reported) > len(reported) else "retired"
