"""Fill a template. Every value is escaped, and the browser is told to run nothing but this site's own script."""

import hashlib
import secrets
from pathlib import Path
from typing import Any

import jinja2
from starlette.requests import Request
from starlette.responses import HTMLResponse

from hardwon.model.review import guard_in_words
from hardwon.web import calls, choices, navigation, states, wording
from hardwon.web.paging import Trail
from hardwon.web.steps import step_rows

STATIC = Path(__file__).with_name("static")
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("hardwon.web"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_FILTERS = "ago around clipped counted kind label labelled opening percent plain with_code"
_templates.filters |= {name: getattr(wording, name) for name in _FILTERS.split()}
_templates.filters |= {"guard_in_words": guard_in_words, "list_of": navigation.list_of, "arguments": calls.arguments}
_templates.globals |= {
    "new_id": lambda: secrets.token_hex(16),
    "choices": choices,
    "states": states,
    "groups": navigation.GROUPS,
    "Trail": Trail,
    "step_rows": step_rows,
    # In the files' URLs, so that browsers may keep them until they change.
    "assets": hashlib.sha256(b"".join(path.read_bytes() for path in sorted(STATIC.iterdir()))).hexdigest()[:10],
}


def render(request: Request, template: str, status: int, values: dict[str, Any]) -> HTMLResponse:
    page = _templates.get_template(f"{template}.html").render(values, theme=request.cookies.get("hardwon_theme"))
    return HTMLResponse(page, status, HEADERS)
