"""Anything that has an id, in full. The page takes its own small forms: an outcome, and a link."""

from itertools import pairwise

from starlette.responses import Response

from hardwon.model import operations as op
from hardwon.model.fields import Listing
from hardwon.model.items import PartsOf
from hardwon.model.submits import Receipt
from hardwon.web.differences import between
from hardwon.web.forms import Form
from hardwon.web.grounds import grounds_of
from hardwon.web.notices import consequences
from hardwon.web.pages.procedures import link, procedure
from hardwon.web.visit import Visit

_EPISODES = 3
_ROWS = 10


def item(visit: Visit) -> Response:
    found = visit.item()
    [grounds] = grounds_of(visit, [found], turns=_ROWS)
    if found.procedure:
        return procedure(visit, grounds)

    def listing(name: str) -> Listing:
        return visit.wanted(Listing, cursor=visit.query[name], limit=_ROWS)

    outcomes, more = visit.part(found.outcomes, "outcomes")
    shown = {"item": found, "grounds": grounds, "outcomes": outcomes, "more_outcomes": more}
    links = visit.overview.named(visit.caller, found.links, listing("links"))
    quoted = {one.turn.id for one in grounds.said}
    cited = [id for id in found.evidence if id not in quoted and not (found.fix and id.startswith("rec_"))]
    evidence = visit.overview.named(visit.caller, cited, listing("evidence"))
    if found.fix:
        episodes = visit.transcripts.episodes(visit.caller, visit.wanted(PartsOf, id=found.id, limit=_EPISODES))
        return visit.show("fix", links=links, evidence=evidence, episodes=episodes, **shown)
    return visit.show("item", links=links, evidence=evidence, **shown)


def state(visit: Visit) -> Form:
    return visit.state_of(visit.item())


def versions(visit: Visit) -> Response:
    """Newest first, each against the one before it."""
    found = visit.item()
    page, more = visit.part([*pairwise([*found.versions[:1], *found.versions])][::-1])
    return visit.show("versions", item=found, changes=[(new, between(old, new)) for old, new in page], next_cursor=more)


def report_or_link(visit: Visit) -> Receipt:
    before = visit.item()
    if "memory" in visit.form:
        return link(visit, before)
    outcome = visit.call(op.RECORD_OUTCOME, memory_id=before.id, **visit.form.fields("success", "quality", "note"))
    recorded = f"Recorded that it {'worked' if outcome.success else 'did not work'}."
    return Receipt(notice=" ".join([recorded, *consequences(before, visit.item())]), id=before.id)
