"""Start and end a session."""

from starlette.responses import RedirectResponse, Response

from hardwon.model.problems import UnauthorizedError
from hardwon.web.routing import SIGN_IN
from hardwon.web.sessions import end_session, start_session
from hardwon.web.visit import Visit, own_url


def sign_in(visit: Visit) -> Response:
    onward = RedirectResponse(own_url(visit.query["next"]) or "/", 303)
    if not visit.service.keys.are_required():
        return onward
    if visit.is_post:
        key = visit.form["key"].strip()
        try:
            visit.service.keys.authenticate(key, None)
        except UnauthorizedError as error:
            visit.form.refuse("key", "this key is wrong or revoked" if key else "paste a key", error.status)
        else:
            start_session(visit.request, onward, key)
            return onward
    return visit.show("sign_in")


def sign_out(visit: Visit) -> Response:
    response = RedirectResponse(SIGN_IN, 303)
    end_session(visit.request, response)
    return response
