"""List what waits for a person's decision."""

from collections.abc import Sequence

import sqlalchemy as sa

from hardwon.learn import read_symptom
from hardwon.learn.fixes.actions import written_actions
from hardwon.learn.fixes.cautions import cautions_of
from hardwon.model.access import Caller
from hardwon.model.fields import Listing
from hardwon.model.fixes import Caution
from hardwon.model.review import Proposal, ProposalPage, fingerprint
from hardwon.service.access import read_scope
from hardwon.service.cursors import paged
from hardwon.service.items.reading import Items
from hardwon.store import entities, links, proposals
from hardwon.store.database import Database
from hardwon.store.proposals import Waiter


class Review:
    def __init__(self, database: Database, items: Items, bypasses: Sequence[str]) -> None:
        self._bypasses = bypasses
        self._database = database
        self._items = items

    def proposals(self, caller: Caller, sent: Listing) -> ProposalPage:
        """Proposed memories of any kind, and active notes with a proposed guard. The lessons said most come first."""
        scope = read_scope(caller, sent.project)
        with self._database.read() as connection:
            waiting = proposals.waiting(connection, scope)
            page, marks = paged(sent, lambda offset, limit: waiting[offset : offset + limit])
            found = [self._proposal(connection, caller, one) for one in page]
        return ProposalPage(proposals=found, total=len(waiting), lessons=sum(one.is_lesson for one in waiting), **marks)

    def cautions(self, steps: Sequence[str], error: str = "", command: str = "") -> list[Caution]:
        """Of steps that are no fix, or none yet."""
        symptom = read_symptom(error, command)
        return cautions_of(written_actions(steps, symptom), symptom, 0, self._bypasses)

    def _proposal(self, connection: sa.Connection, caller: Caller, waiter: Waiter) -> Proposal:
        item = self._items.whole(connection, waiter.pk)
        old = (
            item.supersedes and item.status == "proposed" and entities.find(connection, caller.tenant, item.supersedes)
        )
        evidence = links.targets_of(connection, waiter.pk, "evidence") if waiter.is_lesson else {}
        said = proposals.times_of(connection, evidence) if evidence else []
        return Proposal(
            **dict(item),
            fingerprint=fingerprint(item),
            replaces=old.entity if old and old.entity.status != "retired" else None,
            first_said=min(said, default=None),
            last_said=max(said, default=None),
        )
