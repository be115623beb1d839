"""`/mcp` is behind the service's keys."""

import httpx2

from hardwon.model.access import NewKey
from tests.mcp.clients import over_http
from tests.transcripts import NO_UPSTREAM, pushing


def test_each_call_has_its_keys_tenant_projects_and_rights(serving, service, memory):
    def key(name, **settings):
        return service.keys.create(NewKey(name=name, **settings))

    memory.ingest(pushing(), project="shop")
    error, note = NO_UPSTREAM.format("cart"), {"title": "A lesson", "content": "Its text"}
    with serving() as (url, _):
        assert httpx2.post(f"{url}/mcp", json={}, headers={"origin": "https://example.com"}).status_code == 403
        with (
            over_http(url, key("reader", rights="read")) as reader,
            over_http(url, key("stranger", tenant="other")) as stranger,
            over_http(url, key("blogger", projects=["blog"], rights="contribute")) as blogger,
        ):
            assert "git push -u" in reader("lookup_error", error=error)
            assert "read-only" in reader("remember", **note, fails=True)
            assert "No fix" in stranger("lookup_error", error=error)
            assert "No fix" in blogger("lookup_error", error=error)
            assert "in project blog: proposed" in blogger("remember", **note, verified_by="I ran it")
        assert httpx2.post(f"{url}/mcp", json={}).status_code == 401
