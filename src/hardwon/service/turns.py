"""Write to an item that is named by its id, in the turn of its project alone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from hardwon.model.access import Caller
from hardwon.service.access import reach_entity
from hardwon.store.database import Database


@contextmanager
def in_turn_of(database: Database, tenant: str, project_of: Callable[[sa.Connection], str]) -> Iterator[sa.Connection]:
    """The project is looked up again once its turn has come, since it may have been renamed meanwhile."""
    while True:
        with database.read() as connection:
            project = project_of(connection)
        with database.write(tenant, project) as connection:
            if project_of(connection) == project:
                yield connection
                return


@contextmanager
def writing_item(database: Database, caller: Caller, id: str) -> Iterator[sa.Connection]:
    with in_turn_of(
        database, caller.tenant, lambda found: reach_entity(found, caller, id).entity.project
    ) as connection:
        yield connection
