"""Read the tasks from which a task's files are guessed."""

from collections.abc import Sequence

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.context import Hit
from hardwon.recall.file_signs import Nearby, similar_among
from hardwon.store import places

_LATEST = 100


def nearby(connection: sa.Connection, scope: Scope, hits: Sequence[Hit]) -> Nearby:
    """Paths mean something in one project only. Of several, that is the one with the most similar work."""
    if scope.projects is None or len(scope.projects) > 1:
        if not hits:
            return Nearby([], [])
        scope = Scope(scope.tenant, (hits[0].entity.project,))
        hits = [hit for hit in hits if hit.entity.project == hits[0].entity.project]
    latest = places.latest(connection, scope, _LATEST)
    found = places.footprints(connection, {*latest, *(hit.pk for hit in hits)})
    return Nearby(similar_among(hits, found), [found[pk] for pk in latest if pk in found])
