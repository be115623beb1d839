import json

import httpx2
import pytest

from tests.transcripts import said

pytestmark = pytest.mark.database("sqlite")


def test_each_request_is_logged_as_json_with_its_id_and_sigterm_ends_the_service_cleanly(serving):
    with serving() as (url, process):
        given = httpx2.get(f"{url}/memory/context?error=zebra", headers={"x-request-id": "trace-7"})
        made = httpx2.post(f"{url}/memory/ingest?wait=30", json={"records": [said("hi")]})
        process.terminate()

        assert process.wait() == 0
        entries = {entry.get("request_id"): entry for entry in map(json.loads, process.log.splitlines())}
        assert "zebra" not in process.log
    assert given.headers["x-request-id"] == "trace-7"
    assert (entries["trace-7"]["route"], entries[made.headers["x-request-id"]]["status"]) == ("/memory/context", 202)
