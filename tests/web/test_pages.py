import html
import json
import re
import shlex

import pytest

from hardwon.formats.skills.skill_md import read_skill_md
from hardwon.web.pages import PAGES
from tests.furnished import furnish
from tests.transcripts import NO_UPSTREAM, failed, installing, pushing, ran, said, solved_in_chat

on_both = pytest.mark.database("sqlite", "postgresql")


@on_both
def test_every_link_leads_to_a_page_under_the_strict_policy(web, memory):
    furnish(memory)
    memory.ingest([failed("make", "error: no rule for hay")])
    pages = web.crawl()
    assert {url: reply.status_code for url, reply in pages.items() if reply.status_code != 200} == {}
    assert {url.split("/")[1].partition("?")[0] for url in pages} >= {
        page.path.split("/")[1] for page in PAGES if "GET" in page.methods and page.path != "/sign-in"
    }
    for reply in pages.values():
        assert "default-src 'none'" in reply.headers["content-security-policy"]
        assert "unsafe" not in reply.headers["content-security-policy"]


def test_pages_are_not_in_the_spec(web):
    assert not {page.path for page in PAGES} & web.get("/openapi.json").json()["paths"].keys()


def test_an_empty_store_shows_how_to_get_the_first_run_in(web, service):
    page = web.read("/")
    assert "mem ingest" in page
    service.worker.start()
    posted = web.post("/memory/ingest?wait=30", content=re.search(r"-d '(.*?)'", page)[1])
    assert posted.json()["learned"]["fixes"] == 1
    assert "1 error met" in web.read("/")


def commands(reply):
    return [shlex.split(html.unescape(one)) for one in re.findall("<pre><code>(.*?)</code>", reply.text, re.DOTALL)]


def test_the_first_commands_fill_the_chosen_tenant_and_project(web, service):
    place = {"tenant": "a $(b)", "project": """it's "$(ours)"; é"""}
    ingest, run, (_, url, _, header, _, body) = commands(web.get("/", params=place))
    here = "MEM_TENANT=a $(b)", "MEMORY_SERVICE_URL=http://localhost:8080"
    assert ingest == [*here, "mem", "ingest", "~/.claude/projects", "--project", place["project"]]
    assert run[:6] == [*here, "mem", "run", "--project", place["project"]]
    service.worker.start()
    web.post(f"{url}?wait=30", content=body, headers=[header.split(": ")])
    assert "1 error met" in web.read(web.get("/", params=place))


def test_the_first_commands_of_a_key_name_the_service_and_a_project_that_it_may_write(web, key):
    ingest, *_ = commands(web.sign_in(key(projects=["shop", "zoo"])))
    assert (ingest[0], ingest[-2:]) == ("MEMORY_SERVICE_URL=http://localhost:8080", ["--project", "shop"])


def test_a_refusal_keeps_the_tenant_and_the_theme(web):
    web.cookies["hardwon_theme"] = "dark"
    for url, status in (("/items/none", 404), ("/fixes/none", 404), ("/decide/none", 405)):
        reply = web.get(f"{url}?tenant=acme")
        assert reply.status_code == status
        assert re.search(r'data-theme="dark".*href="/\?tenant=acme"', reply.text, re.DOTALL)


def test_asking_shows_the_tiers_at_an_address_without_secrets(web, memory):
    memory.ingest(pushing("cart"))
    memory.put_docs("doc:guide", [{"path": "git.md", "text": "# No upstream branch\n" + NO_UPSTREAM.format("x")}])
    error = "Using postgres://app:hunter2@db/shop\r\n" + NO_UPSTREAM.format("cart")
    reply = web.send_form("/ask", error=error, command="git push")
    assert "hunter2" not in str(reply.url)
    assert re.search("Tier 1 .* git push -u origin cart .* Tier 3 .*git.md", web.read(str(reply.url)))


def test_a_question_too_long_for_an_address_is_still_answered(web, memory):
    memory.ingest(pushing("cart"))
    reply = web.send_form("/ask", error="counting objects\n" * 5000 + NO_UPSTREAM.format("cart"))
    assert not reply.history
    assert "git push -u origin cart" in web.read(reply)


def test_search_filters_include_their_last_day(web, memory):
    memory.ingest([said(f"okapi {day}", timestamp=f"2026-03-0{day}T18:00:00Z") for day in (1, 2, 3)])
    assert re.findall(r"okapi \d", web.read("/search?query=okapi&since=2026-03-02&until=2026-03-02")) == ["okapi 2"]
    assert "Nothing matches" in web.read("/search?query=okapi&entity_type=fix")


@on_both
def test_a_fix_and_its_run_mark_the_failure_the_fix_and_the_confirmation(web, memory):
    failure, remedy, retry = installing()
    memory.ingest([failure, ran("ls", "app.py"), remedy, retry], ingest_id="first")
    marks = "#0 python Failure .* #2 pip Fix .* #3 python Confirmation"
    assert re.search(marks, web.read(f"/items/{memory.fixes().fixes[0].id}"))
    assert re.search(marks, web.read("/runs/first"))


@on_both
def test_a_long_run_is_paged_and_a_long_record_is_shortened(web, memory):
    memory.ingest([said(f"line-{n}.") for n in range(60)] + [said("a " * 9000 + "end")], ingest_id="long")
    [later] = web.links("/runs/long", r"start=\d+$")
    assert ("line-49." in web.read("/runs/long"), "line-50." in web.read("/runs/long")) == (True, False)
    assert re.search("line-50.* Shortened.* end", web.read(later))
    assert web.links(later, "start=0")


@on_both
def test_runs_are_listed_by_when_they_began(web, memory):
    for day in (2, 3, 1):
        memory.ingest([said(f"Task {day}", "user", timestamp=f"2026-03-0{day}")])
    assert re.findall(r"Task (\d)", web.read("/runs")) == ["3", "2", "1"]


@pytest.mark.parametrize("lines", [9, 900])
def test_a_tools_call_is_shown_by_argument_and_a_long_call_is_folded(web, memory, lines):
    text = "a line\n" * lines
    edit = ran(json.dumps({"file_path": "a.py", "all": False, "new_string": text}), tool="edit")
    memory.ingest([edit, ran(f"cat <<A\n{text}A"), ran("{ make; }")], ingest_id="run")
    page = web.get("/runs/run").text
    assert re.findall("<summary><pre[^>]*>(.*?)</pre>", page, re.DOTALL) == [
        "file_path: a.py\nall: false\nnew_string: a line…",
        "cat &lt;&lt;A" + "\na line" * 5 + "…",
    ]
    assert "new_string: a line\na line" in page
    assert '<pre class="ran">{ make; }</pre>' in page


def test_code_in_a_title_is_shown_as_code(web, memory):
    title = "Run `make hay` first"
    note, procedure = memory.remember(title, title), memory.add_procedure(title)
    memory.ingest([said(title, "user")], ingest_id="run")
    for url in (
        "/review",
        "/notes?status=proposed",
        f"/items/{note.id}",
        f"/items/{procedure.id}",
        "/runs",
        "/runs/run",
    ):
        assert "Run <code>make hay</code> first" in web.get(url).text, url


def test_a_commit_says_its_subject_once(web, memory):
    memory.put_commits([{"hash": "e" * 40, "timestamp": "2026-03-02", "subject": "Dry the hay", "files": ["a.py"]}])
    [page] = web.links("/work", "^/items")
    assert web.read(page).count("Dry the hay") == 1


def test_the_pages_of_a_list_hold_each_entry_once_and_keep_the_filter(web, memory):
    ids = [memory.add_procedure(f"Goal {n}", type="habit").id for n in range(30)]
    memory.add_procedure("A workflow")
    [second] = web.links("/procedures?type=habit", "cursor=")
    shown = web.links("/procedures?type=habit", "^/items") + web.links(second, "^/items")
    assert sorted(shown) == sorted(f"/items/{id}" for id in ids)
    assert web.read("/procedures").endswith("1\u201324 of 31 Next")
    assert web.read(second).endswith("25\u201330 of 30 Previous")


def test_ask_says_once_that_it_has_nothing_and_why_a_fix_was_withheld(web, memory):
    memory.ingest(installing())
    memory.edit(memory.fixes().fixes[0].id, status="retired")
    question = {"error": installing()[0]["text"], "command": "python app.py"}
    [reason] = memory.context(**question, why=True).withheld[0].reasons
    page = web.read(web.send_form("/ask", **question))
    assert page.count("good enough") == 1
    assert re.search(f"Withheld .* pip install pyyaml {reason.rule}", page)


def test_a_run_gives_each_steps_verdict_and_rule_and_an_error_leads_to_its_failure(web, memory):
    failure, remedy, retry = installing()
    chatter = [said(f"Turn {n}") for n in range(60)]
    memory.ingest([failure, ran("ls"), remedy, retry, *chatter, failed("make", "error: no hay")], ingest_id="first")
    page = web.read("/runs/first")
    for step in memory.explain("first").failures[0].steps:
        assert f"After #0: {step.verdict} {step.reasons[0].rule}" in page
    [error] = web.links("/errors?solved=false", "^/errors/")
    reply = web.get(*web.links(error, "^/runs/"), follow_redirects=False)
    assert reply.headers["location"].endswith("start=62#at-64")


@on_both
def test_earlier_work_is_found_by_task_and_by_file_beside_the_projects_commands(web, memory):
    files = {"Add tax": ["tax.py", "cart.py"], "Round the tax": ["tax.py"], "Draw a logo": ["logo.svg"]}
    commits = [
        {"hash": f"{n}" * 40, "timestamp": f"2026-03-0{n}", "subject": subject, "files": paths}
        for n, (subject, paths) in enumerate(files.items(), start=1)
    ]
    memory.put_commits(commits)
    memory.ingest([ran("make test")])
    assert re.search("Draw a logo .* Round the tax .* Add tax", web.read("/work"))
    assert "tax" not in web.read("/work?query=logo")
    [busiest] = web.links("/files?path=TAX", "^/file[?]")
    assert re.search("tax.py .* 2 tasks", web.read("/files"))
    assert re.findall("Round the tax|Add tax|logo", web.read(busiest)) == ["Round the tax", "Add tax"]
    assert "Test make test" in web.read("/commands")


def test_any_id_has_a_page(web, memory):
    for number, id in enumerate(["a/b?c#d%", "..", "new", "支付 1"]):
        memory.add_procedure(f"Goal {number}", id=id)
        memory.ingest([said(f"Turn {number}", "user")], ingest_id=id)
    for listing, pattern, word in (("/procedures", "^/items/", "Goal"), ("/runs", "^/runs/", "Turn")):
        assert sorted(web.read(url)[:6] for url in web.links(listing, pattern)) == [f"{word} {n}" for n in range(4)]


def test_a_procedure_is_exported_as_a_skill_file(web, memory):
    procedure = memory.add_procedure("Ship it", id="ship", steps=["make", "make ship"], trigger="On Fridays")
    reply = web.get("/export/ship")
    assert 'filename="SKILL.md"' in reply.headers["content-disposition"]
    assert read_skill_md(reply.text).text_alone() == procedure.text_alone()


def test_versions_show_only_what_changed(web, memory):
    memory.add_procedure("Ship", id="ship", steps=["build", "push", "wait"])
    memory.edit("ship", steps=["test", "build", "push"])
    assert re.findall(r"<(ins|del)>(.*?)<", web.get("/versions/ship").text) == [("ins", "• test"), ("del", "• wait")]


def test_a_message_links_to_a_web_address_alone(web, memory):
    memory.put_messages([one | {"url": "javascript:alert(1)"} for one in solved_in_chat("error: no hay", "make hay")])
    assert "javascript:" not in web.get(f"/items/{memory.query(entity_type='message').results[0].id}").text


@on_both
def test_a_bad_address_is_refused_with_its_cause(web, memory):
    memory.ingest(pushing(), ingest_id="first")
    refusals = {
        "/?days=0": "Days",
        "/?project=%00%20": "Project",
        "/?tenant=%20": "Tenant",
        "/errors?solved=perhaps": "Solved",
        "/errors/x": "Project",
        "/errors/x?of=default": "No run has met",
        "/fixes?cursor=x": "no such page",
        "/procedures?type=x": "Type",
        "/search?since=soon": "ISO 8601",
        "/review?show=x": "Show",
        "/runs/first?start=-1": "Start",
        "/items/none": "Nothing has the id",
        "/items/%00": "Id",
        "/threads/none": "No thread",
        "/fixes/none": "no page at this address",
        "/static/none.css": "no such file",
    }
    for url, cause in refusals.items():
        reply = web.get(url)
        assert (reply.status_code in (404, 422), cause in web.read(reply)) == (True, True), url
