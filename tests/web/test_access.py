import re
from contextlib import closing
from itertools import product

import pytest

from hardwon import Memory
from hardwon.service import Service
from hardwon.settings import Settings
from hardwon.web.pages import PAGES
from tests.furnished import furnish
from tests.transcripts import pushing, solved_in_chat


def test_without_a_session_every_page_leads_to_sign_in(web, key):
    key()
    for page in PAGES:
        for method in page.methods if page.path != "/sign-in" else ():
            reply = web.request(method, re.sub(r"\{.*", "x", page.path), follow_redirects=False)
            assert (reply.status_code, reply.headers["location"].partition("?")[0]) == (303, "/sign-in")
    assert web.get("/static/app.js").status_code == 200


def test_signing_in_leads_back_to_the_page_that_was_asked_for(web, key):
    secret = key()
    form = web.get("/errors?solved=false").url
    assert str(web.send_form(str(form), key=f" {secret}\n").url).endswith("/errors?solved=false")


@pytest.mark.parametrize("onward", ["//example.com", "/%5Cexample.com", "https://example.com", "/%09/example.com"])
def test_signing_in_never_leads_to_another_site(web, key, onward):
    assert web.send_form(f"/sign-in?next={onward}", follow=False, key=key()).headers["location"] == "/"


def test_a_wrong_key_is_marked_and_not_sent_back(web, key):
    key()
    reply = web.sign_in("hwk_mistaken")
    assert reply.status_code == 401
    assert "aria-invalid" in reply.text
    assert "hwk_mistaken" not in reply.text


def test_the_cookie_is_hidden_from_scripts_and_secure_behind_tls(web, key):
    secret = key()
    fields = {"csrf": web.token(), "key": secret}
    reply = web.post("/sign-in", data=fields, headers={"x-forwarded-proto": "https"}, follow_redirects=False)
    assert {"HttpOnly", "SameSite=lax", "Secure"} <= set(reply.headers["set-cookie"].split("; "))


def test_the_api_does_not_take_the_cookie(web, key):
    assert web.sign_in(key()).url.path == "/"
    for path in ("/memory/status", "/api/v1/procedures/", "/metrics", "/openapi.json", "/nowhere"):
        assert web.get(path).status_code == 401


def test_a_page_names_the_key_that_is_signed_in(web, key):
    assert ">release team</span>" in web.sign_in(key("release team")).text


def test_a_form_from_before_a_new_sign_in_is_shown_again_and_can_be_sent(web, key, memory):
    web.sign_in(key("first"))
    form = web.get("/procedures/new")
    web.sign_in(key("second"))
    again = web.press(form, "Create procedure", goal="Ship")
    assert (again.status_code, memory.procedures().procedures) == (403, [])
    assert web.read(web.press(again, "Create procedure")).startswith("Saved. Ship")


def test_revoking_a_key_or_signing_out_ends_the_session(web, key, service):
    web.sign_in(key("first"))
    service.keys.revoke("first", None)
    assert web.get("/runs").url.path == "/sign-in"
    assert web.sign_in(key("second")).url.path == "/"
    web.send_form("/sign-out")
    assert web.get("/runs").url.path == "/sign-in"


def test_a_form_from_another_site_signs_nobody_out(web, key):
    key()
    reply = web.post("/sign-out", headers={"sec-fetch-site": "cross-site"}, follow_redirects=False)
    assert "set-cookie" not in reply.headers


def test_another_replica_takes_the_session_and_its_forms(web, key, visitor_of):
    web.sign_in(key())
    with closing(Service(Settings.read())) as other, visitor_of(other) as replica:
        replica.cookies = web.cookies
        reply = replica.post("/procedures/new", data={"csrf": web.token(), "goal": "Ship"})
        assert replica.read(reply).startswith("Saved. Ship")


@pytest.mark.parametrize("with_keys", [False, True])
def test_a_form_from_elsewhere_changes_nothing(web, key, memory, with_keys):
    if with_keys:
        web.sign_in(key())
    token = web.token()
    for sent, headers in [("", {}), ("é" * 64, {}), (token, {"sec-fetch-site": "same-site"})]:
        assert web.post("/procedures/new", data={"csrf": sent, "goal": "Ship"}, headers=headers).status_code == 403
    assert not memory.procedures().procedures


def test_a_token_from_before_signing_in_is_refused(web, key):
    secret = key()
    earlier = web.token()
    web.sign_in(secret)
    assert web.post("/procedures/new", data={"csrf": earlier, "goal": "Ship"}).status_code == 403


@pytest.mark.parametrize("headers", [{"host": "example.com"}, {"origin": "http://localhost:3000"}])
def test_local_mode_keeps_its_checks_on_pages(web, headers):
    for path in ("/", "/sign-in", "/static/app.js"):
        assert web.get(path, headers=headers).status_code == 403


def test_a_key_over_its_rate_is_told_so(web, key):
    web.sign_in(key(rate="2/hour"))
    reply = web.get("/")
    assert (reply.status_code, "retry-after" in reply.headers) == (429, True)
    assert "over its rate" in web.read(reply)


def test_a_read_only_key_sees_no_way_to_write(web, key, memory):
    furnish(memory)
    memory.remember("Proposed", "Look at it")
    memory.put_messages(solved_in_chat("error: no hay", "make hay", thread="t2"))
    web.sign_in(key(rights="read"))
    pages = web.crawl()
    assert {reply.status_code for reply in pages.values()} == {200}
    assert not [url for url in pages if re.search("/new|^/edit|^/erase", url)]
    posts = {form for reply in pages.values() for form in re.findall(r'method="post"[^>]*', reply.text)}
    assert posts == {'method="post" action="/sign-out"', 'method="post" action="/ask"'}
    for url in ("/procedures/new", "/edit/feeding", "/erase/feeding", "/items/feeding", "/decide/feeding"):
        assert web.send_form(url, goal="Mine", success="true", status="retired").status_code == 403


def test_a_contribute_only_key_proposes_and_cannot_approve(web, key, memory):
    web.sign_in(key(rights="contribute"))
    page = web.read(web.send_form("/procedures/new", goal="Ship"))
    assert page.startswith("Proposed.")
    assert not re.search("Approve|Edit|Erase", page + web.read("/review"))
    assert web.send_form(f"/decide/{memory.proposals().proposals[0].id}", choice="approve").status_code == 403
    memory.ingest(pushing(), ingest_id="first")
    assert web.send_form("/erase-run/first").status_code == 403


def test_a_key_sees_its_own_projects_alone(web, key, memory):
    memory.ingest(pushing("cart"), project="shop")
    memory.ingest(pushing("zebra"), project="zoo", ingest_id="hidden")
    memory.remember("Zebra", "Stripes", project="zoo")
    web.sign_in(key(projects=["shop"]))
    assert not [url for url, reply in web.crawl().items() if re.search("(?i)zebra|zoo", reply.text)]
    assert [web.get(url).status_code for url in ("/?project=zoo", "/runs/hidden", "/errors/x?of=zoo")] == [
        403,
        404,
        403,
    ]


def test_no_address_or_form_reaches_into_another_project(web, key, memory):
    memory.ingest(pushing("zebra"), project="zoo", ingest_id="hidden")
    memory.put_messages(solved_in_chat("error: no zebra", "make zebra"), project="zoo")
    memory.add_procedure("Feed the zebra", id="theirs", project="zoo")
    memory.add_procedure("Ship", id="ours", project="shop")
    ids = "hidden", "theirs", memory.fixes().fixes[0].id, memory.candidates().candidates[0].id
    web.sign_in(key(projects=["shop"]))
    sent = {"csrf": web.token(), "choice": "retire", "success": "true", "goal": "Mine"}
    for page, id, query in product([page for page in PAGES if "{" in page.path], ids, ("", "?of=zoo")):
        for method in page.methods:
            reply = web.request(method, re.sub(r"\{.*", id, page.path) + query, data=sent)
            assert (reply.status_code in (403, 404, 422), "zebra" in reply.text) == (True, False), reply.url
    assert web.send_form("/items/ours", memory="theirs").status_code == 403
    assert web.send_form("/procedures/new", goal="Mine", project="zoo").status_code == 403


def test_only_local_mode_switches_tenants(web, key, service, visitor_of):
    with Memory(tenant="acme") as theirs:
        theirs.add_procedure("Count the anvils", id="anvils")
    assert "/procedures?tenant=acme" in web.links("/procedures")
    assert web.links("/procedures?tenant=acme", "^/items") == ["/items/anvils?tenant=acme"]
    assert web.get("/memory/items/anvils?tenant=acme").status_code == 404
    assert web.get("/items/anvils?tenant=acme", headers={"x-tenant-id": "other"}).status_code == 404
    with visitor_of(service, behind_gateway=True) as gated:
        assert "acme" not in gated.get("/procedures").text
        assert gated.get("/items/anvils?tenant=acme").status_code == 404
    web.sign_in(key())
    assert "acme" not in web.get("/procedures").text
    assert web.get("/items/anvils?tenant=acme").status_code == 404
