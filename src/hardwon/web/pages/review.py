"""What waits for a person: proposals, chat threads that may teach something, and memories whose evidence changed."""

from starlette.responses import RedirectResponse, Response

from hardwon.model import operations as op
from hardwon.model.problems import InvalidInputError
from hardwon.web import states
from hardwon.web.grounds import grounds_of
from hardwon.web.pages.threads import cautions_in
from hardwon.web.visit import Visit

_CARDS = 10
"""Each decision loads the page again, and the next card moves up."""
_TURNS = 3


def review(visit: Visit) -> Response:
    counts = dict(visit.waiting)
    tab = visit.query["show"] or next((name for name, count in counts.items() if count), "proposed")
    if not visit.query["show"] and tab != "proposed":  # so that a decision leads back to the same tab
        return RedirectResponse(visit.here(show=tab, done=visit.query["done"]), 303)
    match tab:
        case "proposed":
            return _proposals(visit)
        case "candidates" | "dismissed":
            page = visit.listed(op.LIST_CANDIDATES, limit=_CARDS, state="open" if tab == "candidates" else tab)
            threads = [visit.call(op.GET_THREAD, id=one.id) for one in page.candidates]
            rows = [(one, state := states.of_thread(one), cautions_in(visit, state)) for one in threads]
            return visit.show_list(
                "review", rows, page.next_cursor, (lambda: counts[tab]) if tab in counts else None, tab=tab
            )
        case "flagged":
            flagged = visit.listed(op.QUERY, limit=_CARDS, needs_review=True)
            found = grounds_of(visit, [visit.item(one.id) for one in flagged.results], _TURNS)
            return visit.show_list("review", found, flagged.next_cursor, lambda: counts[tab], tab=tab)
    raise InvalidInputError(f"show: give one of {', '.join(counts)}")


def _proposals(visit: Visit) -> Response:
    """The guards that fixes propose come last."""
    page = visit.listed(op.LIST_PROPOSALS, limit=_CARDS)
    guards = [] if page.next_cursor else visit.guards_from_fixes
    past = visit.service.guard_previews.past_stops(visit.caller, [(one.project, one.guard.terms) for one in guards])
    cautions = visit.service.review.cautions
    of_fixes = [(one, past[one.project, one.guard.terms], cautions([one.guard.instead or ""])) for one in guards]
    rows = [*grounds_of(visit, page.proposals, _TURNS), *of_fixes]
    return visit.show_list("review", rows, page.next_cursor, lambda: visit.waiting.proposed, tab="proposed")
