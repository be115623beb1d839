"""Anything that has an id, in full. The page takes its own small forms: an outcome, and a link."""

from itertools import pairwise

from starlette.responses import Response

from hardwon.model import operations as op
from hardwon.model.fields import Listing
from hardwon.model.items import Item, PartsOf
from hardwon.model.problems import InvalidInputError, NotFoundError
from hardwon.service.access import must_contribute
from hardwon.web.differences import between
from hardwon.web.pages.procedures import procedure
from hardwon.web.visit import Visit

_EPISODES = 3
_ROWS = 10


def item(visit: Visit) -> Response:
    found = visit.item()
    if visit.is_post:
        must_contribute(visit.caller)
        with visit.form.checked():
            return visit.finish(
                _link(visit) if visit.form["do"] == "link" else _report(visit, found), "/items", found.id
            )
    if found.procedure:
        return procedure(visit, found)

    def listing(name: str) -> Listing:
        return visit.wanted(Listing, cursor=visit.query[name], limit=_ROWS)

    outcomes, more = visit.part(found.outcomes, "outcomes")
    shown = {"item": found, "outcomes": outcomes, "more_outcomes": more}
    links = visit.overview.named(visit.caller, found.links, listing("links"))
    cited = [id for id in found.evidence if not (found.fix and id.startswith("rec_"))]  # those are in its episodes
    evidence = visit.overview.named(visit.caller, cited, listing("evidence"))
    if found.fix:
        episodes = visit.transcripts.episodes(visit.caller, visit.wanted(PartsOf, id=found.id, limit=_EPISODES))
        return visit.show("fix", links=links, evidence=evidence, episodes=episodes, **shown)
    return visit.show("item", links=links, evidence=evidence, **shown)


def versions(visit: Visit) -> Response:
    """Newest first, each against the one before it."""
    found = visit.item()
    page, more = visit.part([*pairwise([*found.versions[:1], *found.versions])][::-1])
    return visit.show("versions", item=found, changes=[(new, between(old, new)) for old, new in page], next_cursor=more)


def _report(visit: Visit, found: Item) -> str:
    said = visit.form.fields("success", "quality", "note", "outcome_id")
    visit.call(op.RECORD_OUTCOME, memory_id=found.id, **said)
    return "recorded"


def _link(visit: Visit) -> str:
    try:
        visit.call(op.ADD_LINK, id=visit.id, **visit.form.fields("memory_id"))
    except NotFoundError as error:
        raise InvalidInputError(str(error)) from None
    return "linked"
