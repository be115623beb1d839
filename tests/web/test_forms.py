import re

import pytest

from tests.transcripts import failed, pushing, solved_in_chat


def marked(reply):
    return re.findall(r'id="([\w-]+)" name="\w+" aria-invalid', reply.text)


def test_a_refused_form_keeps_what_was_typed_and_marks_the_field(web, memory):
    steps = {"step_action": ["", "build", ""], "step_description": ["", "", "Only a description"]}
    reply = web.send_form("/procedures/new", goal=" ", trigger="On Fridays", **steps)
    assert (reply.status_code, marked(reply)) == (422, ["field-goal", "step-1-action"])
    assert re.search("build .* Only a description .* On Fridays", web.read(reply))
    assert not memory.procedures().procedures


@pytest.mark.parametrize(
    ("url", "fields", "field"),
    [
        ("/procedures/new", {"goal": "Other", "name": "ship"}, "name"),
        ("/procedures/new", {"goal": "x" * 5000}, "goal"),
        ("/fixes/new", {"error": "", "step_action": "make"}, "error"),
        ("/notes/new", {"kind": "learning", "title": "Title", "content": ""}, "content"),
        ("/edit/note", {"version": "1", "title": "", "content": "Content"}, "title"),
        ("/items/ship", {"success": "true", "quality": "7"}, "quality"),
        ("/items/ship", {"do": "link", "memory_id": "none"}, "memory_id"),
        ("/ask", {"error": " "}, "error"),
    ],
)
def test_each_form_marks_its_bad_field(web, memory, url, fields, field):
    memory.add_procedure("Ship", id="ship", name="ship")
    memory.remember("Title", "Content", id="note")
    reply = web.send_form(url, **fields)
    assert (reply.status_code in (409, 422), marked(reply)) == (True, [f"field-{field}"])


def test_a_form_with_too_many_fields_is_refused(web):
    assert web.send_form("/procedures/new", goal="Ship", step_action=["make"] * 3000).status_code == 413


def test_a_form_that_is_sent_twice_counts_once(web, memory):
    for _ in range(2):
        web.send_form("/procedures/new", id="ship", goal="Ship")
        web.send_form("/items/ship", outcome_id="try-1", success="true")
    assert [one.execution_count for one in memory.procedures().procedures] == [1]


def test_two_edits_of_one_procedure_conflict_and_neither_is_lost(web, memory):
    memory.add_procedure("Ship", id="ship", steps=["build"])
    memory.edit("ship", steps=["build", "their step"])
    reply = web.send_form("/edit/ship", version="1", goal="My goal", step_action="build")
    assert reply.status_code == 409
    assert re.search("Their change .* their step .* My goal", web.read(reply))
    assert memory.procedure("ship").goal == "Ship"
    version = re.search(r'name="version" value="(\d+)"', reply.text)[1]
    web.send_form("/edit/ship", version=version, goal="My goal", step_action=["build", "their step"])
    assert (memory.procedure("ship").goal, memory.procedure("ship").version) == ("My goal", 3)


@pytest.mark.database("sqlite", "postgresql")
@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("terraform plan", "Refreshing state\nError: Module not installed"),
        ("./check.sh cart", "exit status 1"),
        ("pytest tests/a.py", 'Traceback (most recent call last):\n  File "a.py", line 2\n    f()\nAssertionError'),
    ],
)
def test_a_fix_written_for_an_unsolved_error_solves_it(web, memory, command, output):
    memory.ingest([failed(command, output)], project="shop")
    [url] = web.links("/errors", "^/fixes/new")
    form = web.get(url).text
    start = re.findall(r'name="(error|command)"[^>]*>\n(.*?)</textarea', form, re.DOTALL)
    start += re.findall(r'<input value="([^"]*)" id="field-(tool|project)"', form)
    fields = dict(start[:2]) | {name: value for value, name in start[2:]}
    web.send_form(url, step_action="make mend", **{name: text.replace("&#34;", '"') for name, text in fields.items()})
    assert not memory.errors(solved=False).errors
    assert "Solved" in web.read("/errors?solved=true").removeprefix("Errors All Unsolved Solved")


def test_a_fix_is_reported_on_retired_and_erased(web, memory):
    memory.ingest(pushing())
    [fix] = memory.fixes().fixes
    assert "1 worked, 1 failed" in web.read(web.send_form(f"/items/{fix.id}", success="false"))
    web.send_form(f"/status/{fix.id}", status="retired")
    assert (web.links("/fixes", "^/items"), web.links("/fixes?status=retired", "^/items")) == ([], [f"/items/{fix.id}"])
    assert "cannot be undone" in web.read(f"/erase/{fix.id}")
    assert memory.fixes().fixes
    assert web.send_form(f"/erase/{fix.id}").url.path == "/fixes"
    assert not memory.fixes().fixes


@pytest.mark.database("sqlite", "postgresql")
def test_a_run_is_erased_with_all_its_parts_and_what_only_it_taught(web, memory):
    for position, record in enumerate(pushing()):
        part = [record | {"source_position": position}]
        memory.ingest(part, run_id="long", ingest_id=f"part-{position}", project="shop")
    memory.ingest([failed("make", "error: no hay")], run_id="long", ingest_id="part-0", project="zoo")
    [url] = web.links("/runs/part-1?of=shop", "^/erase-run")
    assert "cannot be undone" in web.read(url)
    assert memory.fixes().fixes
    assert web.read(web.send_form(url)).startswith("Erased.")
    assert (memory.fixes().fixes, web.links("/runs", "^/runs/")) == ([], ["/runs/part-0?of=zoo"])


def test_chat_candidates_are_approved_edited_or_dismissed(web, memory):
    for number in range(3):
        memory.put_messages(solved_in_chat(f"error: no rule for hay{number}", f"make hay{number}", f"t{number}"))
    as_drafted, edited, dismissed = (one.id for one in memory.candidates().candidates)
    back = web.send_form(f"/threads/{as_drafted}", back="/review?show=candidates")
    assert "From chat 2" in web.read(back)
    assert marked(web.send_form(f"/threads/{edited}", kind="pattern", title="", content="Mine")) == ["field-title"]
    web.send_form(f"/threads/{edited}", kind="pattern", title="Hay", content="Mine")
    web.send_form(f"/dismiss/{dismissed}")
    assert (len(memory.fixes().fixes), memory.candidates().count) == (1, 0)
    assert "Hay Mine Pattern" in web.read("/notes")


def test_a_proposal_is_edited_and_approved_at_once(web, memory):
    memory.remember("Title", "Content", id="note")
    web.send_form("/edit/note", version="1", title="Title", content="One\r\nTwo", approve="1")
    assert (memory.get("note").status, memory.get("note").content) == ("active", "One\nTwo")
