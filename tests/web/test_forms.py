import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.store.traces import every_row
from tests.transcripts import deploying, failed, pushing, solved_in_chat

on_both = pytest.mark.database("sqlite", "postgresql")


def marked(reply):
    return re.findall(r'id="([\w-]+)" name="\w+" aria-invalid', reply.text)


def test_a_refused_form_keeps_what_was_typed_and_marks_the_field(web, memory):
    steps = {"step_action": ["", "build", ""], "step_description": ["", "", "Only a description"]}
    reply = web.press("/procedures/new", "Create procedure", goal=" ", trigger="On Fridays", **steps)
    assert (reply.status_code, marked(reply)) == (422, ["field-goal", "step-1-action"])
    assert re.search("build .* Only a description .* On Fridays", web.read(reply))
    assert not memory.procedures().procedures


def test_each_form_marks_its_bad_field_in_plain_words(web, memory):
    memory.add_procedure("Ship", id="ship", name="ship")
    memory.remember("Title", "Content", id="note")
    for url, fields, field, words in [
        ("/procedures/new", {"goal": "Other", "name": "ship"}, "name", "has a procedure named"),
        ("/procedures/new", {"goal": "x" * 5000}, "goal", "Use at most"),
        ("/fixes/new", {"error": "", "step_action": "make"}, "error", "Fill this in."),
        ("/notes/new", {"kind": "learning", "title": "Title", "content": ""}, "content", "Fill this in."),
        ("/edit/note", {"title": "", "content": "Content"}, "title", "Fill this in."),
        ("/items/ship", {"success": "true", "quality": "7"}, "quality", "Use 1 or less."),
        ("/items/ship", {"success": "true", "quality": "good"}, "quality", "Write a number"),
        ("/items/ship", {"memory": "none"}, "memory", "No memory of this project"),
        ("/ask", {"error": " "}, "error", "Fill this in."),
    ]:
        reply = web.send_form(url, **fields)
        assert (reply.status_code in (409, 422), marked(reply), words in reply.text) == (True, [f"field-{field}"], True)


def test_a_form_with_too_many_fields_is_refused(web):
    assert web.send_form("/procedures/new", goal="Ship", step_action=["make"] * 3000).status_code == 413


@on_both
def test_of_edits_at_one_moment_one_is_saved_and_the_others_are_told(web, memory):
    memory.remember("Title", "Content", id="note")
    form = web.get("/edit/note")
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda n: web.press(form, "Save", content=f"Mine {n}"), range(6)))
        assert sorted(reply.status_code for reply in replies) == [200] + [409] * 5
        assert memory.get("note").content == f"Mine {[reply.status_code for reply in replies].index(200)}"
        form = web.get("/items/note")
        notices = set(pool.map(lambda _: web.notice(web.press(form, "Worked")), range(6)))
    assert (notices, len(memory.get("note").outcomes)) == ({"Recorded that it worked."}, 1)


@pytest.mark.parametrize(
    ("id", "theirs"), [("ship", "name"), ("ship", "trigger"), ("note", "context"), ("note", "category")]
)
def test_every_field_is_compared_kept_and_versioned(web, memory, id, theirs):
    memory.add_procedure("Ship", id="ship", steps=["build"])
    memory.remember("Title", "Content", id="note")
    mine, form = {"goal" if id == "ship" else "title": "Mine"}, web.get(f"/edit/{id}")
    web.press(form, "Save", **{theirs: "theirs"})
    conflict, line = web.press(form, "Save", **mine), f"<ins>{theirs.capitalize()}: theirs</ins>"
    assert (conflict.status_code, line in conflict.text, memory.get(id).title != "Mine") == (409, True, True)
    web.press(conflict, "Save")
    saved = memory.get(id)
    assert (saved.title, getattr(saved.procedure or saved, theirs)) == ("Mine", "theirs")
    assert line in web.get(f"/versions/{id}").text


def test_a_refused_part_of_a_form_leaves_all_of_it_undone(web, memory, service, monkeypatch):
    memory.remember("Title", "Content", id="note")
    monkeypatch.setattr("hardwon.web.pages.deciding.carry_out", lambda visit, *_: visit.item("none"))
    assert web.press("/edit/note", "Save and approve", content="Mine").status_code == 404
    assert memory.get("note").content == "Content"


@on_both
def test_only_what_was_changed_of_a_learned_skill_outlives_its_run(web, memory):
    memory.ingest(deploying("zebra"), ingest_id="first")
    [skill] = memory.procedures().procedures
    web.press(f"/edit/{skill.id}", "Save", trigger="On Fridays", name="friday")
    edited = memory.procedure(skill.id)
    assert (edited.trigger, edited.name, edited.steps) == ("On Fridays", "friday", skill.steps)
    assert re.search("People have edited.* new import can bring the run back", web.read("/erase-run/first"))
    assert memory.procedure(skill.id) == edited
    web.press("/erase-run/first", "Erase for good")
    assert "kubectl" not in repr(every_row())


def test_a_notice_says_what_happened(web, memory):
    note = {"title": "Hay", "content": "Dry it"}
    assert web.notice(web.press("/notes/new", "Save note", **note)) == "Saved."
    id = memory.query("hay").results[0].id
    assert web.notice(web.press(f"/edit/{id}", "Save")) == "Nothing was changed."
    assert "secret was redacted" in web.notice(web.press(f"/edit/{id}", "Save", context="PASSWORD=hunter2hunter2"))
    assert web.notice(web.press("/notes/new", "Save note", **note)).startswith("Nothing was stored")
    web.press(f"/items/{id}", "Retire")
    assert web.notice(web.press("/notes/new", "Save note", **note)).endswith("it is retired.")
    memory.add_procedure("Ship", id="ship")
    assert "That one is retired" in web.press("/items/ship", "Link", memory=id).text
    memory.ingest(pushing())
    fix = memory.fixes().fixes[0].id
    notices = [web.notice(web.press(f"/items/{fix}", "Did not work")) for _ in range(3)]
    assert (memory.get(fix).status, ["Retired" in one for one in notices].count(True)) == ("retired", 1)


def test_among_several_projects_one_must_be_chosen(web, memory):
    for project in ("shop", "zoo"):
        memory.remember("Title", "Content", project=project)
    for url, button in (
        ("/notes/new", "Save note"),
        ("/fixes/new", "Save fix"),
        ("/procedures/new", "Create procedure"),
    ):
        typed = {"title": "Hay", "content": "Hay", "goal": "Hay", "error": "error: no hay", "step_action": "make hay"}
        assert marked(web.press(url, button, **typed)) == ["field-project"]
    assert memory.status().projects == ["shop", "zoo"]


@on_both
def test_a_fix_written_for_an_unsolved_error_solves_it(web, memory):
    traceback = 'Traceback (most recent call last):\n  File "a.py", line 2\n    f()\nAssertionError'
    for command, output in [
        ("terraform plan", "Refreshing state\nError: Module not installed"),
        ("./check.sh cart", "exit status 1"),
        ("./silent.sh", ""),
        ("pytest tests/a.py", traceback),
    ]:
        memory.ingest([failed(command, output)], project="shop")
        [url] = web.links("/errors", "^/fixes/new")
        assert web.notice(web.press(url, "Save fix", step_action="make mend")) == "Saved."
        assert not memory.errors(solved=False).errors


def test_a_question_too_long_for_an_address_begins_its_fix(web, memory):
    error = "counting objects\n" * 500 + "error: no hay"
    web.press(web.send_form("/fixes/start", error=error), "Save fix", step_action="make hay")
    assert memory.context(error).matches[0].steps == ["make hay"]


def test_what_was_typed_is_shown_when_its_item_has_been_erased(web, memory):
    memory.remember("Title", "Content", id="note")
    form = web.get("/edit/note")
    memory.forget("note")
    assert re.search(
        "may have been erased.* An hour of work", web.read(web.press(form, "Save", content="An hour of work"))
    )


@on_both
def test_a_run_is_erased_with_all_its_parts_and_only_with_what_was_named(web, memory):
    for position, record in enumerate(pushing()):
        part = [record | {"source_position": position}]
        memory.ingest(part, run_id="long", ingest_id=f"part-{position}", project="shop")
    memory.ingest([failed("make", "error: no hay")], run_id="long", ingest_id="part-0", project="zoo")
    [url] = web.links("/runs/part-1?of=shop", "^/erase-run")
    before = web.get(url)
    memory.edit(memory.fixes().fixes[0].id, steps=["git push -u upstream HEAD"])
    asked_again = web.press(before, "Erase for good")
    assert re.search("^Nothing was done.* People have edited.* upstream HEAD", web.read(asked_again))
    assert web.notice(web.press(asked_again, "Erase for good")).startswith("Erased, with")
    assert (memory.fixes().fixes, web.links("/runs", "^/runs/")) == ([], ["/runs/part-0?of=zoo"])


def test_a_memory_is_linked_by_its_title_and_unlinked(web, memory):
    memory.add_procedure("Ship", id="ship")
    for id in ("dry", "wet"):
        memory.remember(f"Hay is {id}", id, id=id, verified=True)
    choice = web.press("/items/ship", "Link", memory="hay IS")
    assert (choice.status_code, memory.get("ship").links) == (422, [])
    web.press(choice, "Link this", picked="wet")
    web.press("/items/ship", "Link", memory="is dry")
    web.press("/items/ship", "Unlink", nth=1)
    assert memory.get("ship").links == ["dry"]


def test_a_threads_fix_is_stored_as_edited_and_can_be_revised(web, memory):
    memory.put_messages(solved_in_chat("$ make farm\nerror: no rule for hay", "make hay"))
    [thread] = memory.candidates().candidates
    assert thread.draft.command
    assert marked(web.press(f"/threads/{thread.id}", "Approve", kind="pattern", title="")) == ["field-title"]
    web.press(f"/threads/{thread.id}", "Approve", command="")
    web.press(*web.links(f"/threads/{thread.id}", "^/edit"), "Save", step_action="make straw")
    assert [(fix.command, fix.steps) for fix in memory.fixes().fixes] == [("", ["make straw"])]


def test_worked_leaves_a_decisions_quality(web, memory):
    id = memory.add_decision("gate", "Pen the zebra").entity_id
    memory.conclude_decision(id, True, quality=0.8)
    web.press(f"/items/{id}", "Worked")
    assert memory.get(id).quality == 0.8
