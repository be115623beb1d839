"""The HTTP API. A route parses, calls one use case and renders."""

from hardwon.http.app import create_app
from hardwon.http.server import serve

__all__ = ["create_app", "serve"]
