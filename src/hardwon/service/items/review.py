"""List what waits for a person's decision."""

from hardwon.model.access import Caller
from hardwon.model.fields import Listing
from hardwon.model.review import ProposalPage
from hardwon.service.items.reading import Items
from hardwon.store.database import Database


class Review:
    def __init__(self, database: Database, items: Items) -> None:
        self._database = database

    def proposals(self, caller: Caller, sent: Listing) -> ProposalPage:
        """What waits for a person's decision."""
        raise NotImplementedError
