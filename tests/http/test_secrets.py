"""This walks the OpenAPI spec, so a new route that goes around the gate is noticed."""

import pytest

from tests.http.test_every_route import requests
from tests.redaction.rows import TOKENS
from tests.store.traces import traces_of

SECRET = TOKENS["ghp_"]


def with_a_secret(value):
    """The value once for each text in it, with a secret after that text."""
    if isinstance(value, str):
        yield f"{value} {SECRET}"
    elif isinstance(value, list):
        yield from ([changed, *value[1:]] for first in value[:1] for changed in with_a_secret(first))
    elif isinstance(value, dict):
        yield from ({**value, name: changed} for name in value for changed in with_a_secret(value[name]))


@pytest.mark.database("sqlite")
def test_no_field_of_any_route_gets_a_secret_into_the_store(client, memory):
    memory.ingest([{"role": "user", "text": "From now on, always shut the gates."}])
    note = memory.remember("Gates", "Keep them shut")
    accepted = 0
    for verb, url, sent, _ in requests(client.get("/openapi.json").json(), note.id):
        for body in with_a_secret(sent["json"]):
            accepted += client.request(verb, url, json=body).is_success

    assert accepted > 20
    assert traces_of(SECRET) == []
