"""`mem remember`, and showing and approving any memory."""

from tests.furnished import furnish
from tests.store.traces import traces_of


def test_a_note_is_one_text_or_a_title_and_its_content(mem):
    alone = mem.json("remember", "-", stdin="Use port 5433\nfor staging\n")
    titled = mem.json("remember", "Ports", "Use 6432", "--kind", "correction", "--supersedes", alone["id"])
    assert (alone["title"], alone["content"], alone["status"]) == (
        "Use port 5433",
        "Use port 5433\nfor staging",
        "active",
    )
    assert (titled["title"], titled["entity_type"]) == ("Ports", "correction")
    assert f"Superseded by: {titled['id']}" in mem("show", alone["id"]).stdout
    assert f"superseded by {titled['id']}" in mem("remember", alone["content"]).stderr


def test_a_title_that_is_cut_short_holds_no_part_of_a_secret(mem):
    mem("remember", "postgres://app:hunter2" + "x" * 80 + "@db/x")
    assert traces_of("hunter2") == []


def test_what_is_proposed_is_listed_edited_and_approved(mem):
    id = mem.json("remember", "WebP may be smaller", "--unverified")["id"]
    assert mem.json("query", "webp")["count"] == 0
    listed = mem("query", "--status", "proposed")
    assert id in listed.stdout
    assert "--status active" in listed.stderr

    shown = mem("edit", id, "--content", "WebP is a third smaller", "--category", "images", "--status", "active").stdout

    assert "Category: images" in shown
    assert "proposed: WebP may be smaller" in shown
    assert "a third smaller" in mem("query", "webp").stdout


def test_every_type_of_entity_is_shown_with_its_text(mem, memory):
    furnish(memory)
    results = {one.entity_type: one for one in memory.query("zebra", limit=100).results}
    assert results.keys() == {"record", "message", "doc", "fix", "procedure", "learning", "agent_decision", "work"}
    for result in results.values():
        shown = mem("show", result.id).stdout
        assert result.id in shown
        assert "zebra" in shown.lower()
