"""What waits for a person's decision."""

from hardwon.model.fields import Page
from hardwon.model.items import Item


class ProposalPage(Page):
    proposals: list[Item]
