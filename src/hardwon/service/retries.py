"""Make a write that carries the caller's id safe to send again."""

from collections.abc import Callable

import sqlalchemy as sa

from hardwon.model.fields import Request
from hardwon.model.problems import ConflictError
from hardwon.service.gate import digest_of
from hardwon.store import entities


def write_once(
    connection: sa.Connection, tenant: str, project: str, id: str | None, sent: Request, write: Callable[[], int]
) -> int:
    """Returns the entity that `write` made, now or when this id was first sent."""
    if id is None:
        return write()
    digest = digest_of(sent.model_copy(update={"project": project}), without={"id"})
    if earlier := entities.find(connection, tenant, id):
        if entities.digest_written_as(connection, tenant, id) != digest:
            raise ConflictError(f"id: {id!r} is stored with other content. Edit that item, or give this a new id")
        return earlier.pk
    pk = write()
    entities.add_alias(connection, tenant, id, pk, digest)
    return pk
