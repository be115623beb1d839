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
        project = max(hits, key=lambda hit: (hit.by_words, hit.closeness or 0)).entity.project
        scope, hits = Scope(scope.tenant, (project,)), [hit for hit in hits if hit.entity.project == project]
    latest = places.latest(connection, scope, _LATEST)
    found = places.footprints(connection, {*latest, *(hit.pk for hit in hits)})
    return Nearby(similar_among(hits, found), [found[pk] for pk in latest if pk in found])
