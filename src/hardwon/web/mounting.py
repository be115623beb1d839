"""Add the pages to the service, and tell the guard which paths are theirs."""

from fastapi import FastAPI
from starlette.requests import Request
from starlette.responses import FileResponse, Response

from hardwon.model.problems import NotFoundError
from hardwon.service import Service
from hardwon.web.pages import PAGES
from hardwon.web.rendering import HEADERS, STATIC
from hardwon.web.routing import SIGN_IN, refusal

_FILES = {path.name: path for path in STATIC.iterdir()}
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_SECTIONS = {"static", *(page.path.split("/")[1] for page in PAGES)} - {""}


def mount(app: FastAPI, service: Service) -> None:
    for page in PAGES:
        app.add_api_route(page.path, page.endpoint(service), methods=list(page.methods), include_in_schema=False)
    app.add_api_route("/static/{name}", _static_file, include_in_schema=False)


def is_page(path: str) -> bool:
    """Any other path is the API's."""
    return path == "/" or path.removeprefix("/").partition("/")[0] in _SECTIONS


def is_open(path: str) -> bool:
    """It shows nothing of the store, and is needed to sign in."""
    return path == SIGN_IN or path.removeprefix("/static/") in _FILES


async def _static_file(request: Request, name: str) -> Response:
    if name not in _FILES:
        return refusal(request, NotFoundError("there is no such file"))
    headers = HEADERS | {"Cache-Control": "max-age=31536000, immutable"}
    return FileResponse(_FILES[name], headers=headers, media_type=_TYPES[_FILES[name].suffix])
