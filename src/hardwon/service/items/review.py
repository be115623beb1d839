"""List what waits for a person's decision."""

import sqlalchemy as sa

from hardwon.model.access import Caller
from hardwon.model.fields import Listing
from hardwon.model.review import Proposal, ProposalPage, fingerprint
from hardwon.service.access import read_scope
from hardwon.service.cursors import paged
from hardwon.service.items.reading import Items
from hardwon.store import entities, proposals
from hardwon.store.database import Database


class Review:
    def __init__(self, database: Database, items: Items) -> None:
        self._database = database
        self._items = items

    def proposals(self, caller: Caller, sent: Listing) -> ProposalPage:
        """Proposed memories of any kind, and active notes with a proposed guard. The lessons said most come first."""
        scope = read_scope(caller, sent.project)
        with self._database.read() as connection:
            waiting = proposals.waiting(connection, scope)
            pks, marks = paged(sent, lambda offset, limit: waiting[offset : offset + limit])
            found = [self._proposal(connection, caller, pk) for pk in pks]
        return ProposalPage(proposals=found, total=len(waiting), **marks)

    def _proposal(self, connection: sa.Connection, caller: Caller, pk: int) -> Proposal:
        item = self._items.whole(connection, pk)
        old = entities.find(connection, caller.tenant, item.supersedes) if item.supersedes else None
        is_replaced = item.status == "proposed" and old and old.entity.status != "retired"
        return Proposal(
            **dict(item), fingerprint=fingerprint(item), replaces=old.entity if old and is_replaced else None
        )
