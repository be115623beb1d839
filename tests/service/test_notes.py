"""Corrections, patterns and learnings."""

import pytest

from hardwon import ConflictError, InvalidInputError, NotFoundError
from tests.transcripts import NO_UPSTREAM, pushing, said

PORT = "Staging port", "The staging database listens on port 5433"
NEW_PORT = "Staging port", "The staging database listens on port 6432"


def found(memory, query="staging database port", **filters):
    return [result.id for result in memory.query(query, **filters).results]


def test_an_unverified_note_is_left_out_of_recall_until_it_is_approved(memory):
    note = memory.remember(*PORT, kind="correction")
    assert (note.status, found(memory), memory.brief("staging database port").text) == ("proposed", [], "")
    assert found(memory, status="proposed") == [note.id]

    memory.edit(note.id, status="active")

    assert found(memory) == [one.id for one in memory.brief("staging database port").corrections] == [note.id]


def test_a_repeat_merges_its_evidence_and_raises_no_confidence(memory):
    memory.ingest([said("It is on 5433"), said("Yes, 5433")])
    one, other = found(memory, "5433")
    note = memory.remember(*PORT, verified=True, evidence=[one])

    again = memory.remember("staging  PORT", PORT[1].lower() + ".", verified=True, evidence=[other], category="db")

    assert (again.id, again.confidence, again.content, again.category) == (note.id, note.confidence, PORT[1], "db")
    assert set(again.evidence) == {one, other}
    assert memory.get(one).links == [note.id]


@pytest.mark.parametrize(
    ("title", "content"),
    [("Cart", "Drop the branch with git branch -D"), ("Mail", "Drop the branch with git branch -d")],
)
def test_another_flag_or_subject_is_no_repeat(memory, title, content):
    assert memory.remember("Cart", "Drop the branch with git branch -d").id != memory.remember(title, content).id


def test_a_verified_repeat_approves_the_words_and_nothing_else_of_a_proposal(memory):
    other = memory.remember("Backups", "They run at night", verified=True)
    proposal = memory.remember(*PORT, context="unchecked", supersedes=other.id)

    note = memory.remember(*PORT, verified=True)

    assert (note.id, note.status, note.context, note.supersedes) == (proposal.id, "active", None, None)
    assert memory.get(other.id).status == "active"


def test_a_superseded_note_is_in_history_only_on_every_read_path(memory):
    error = "connection to the staging database refused on port 5432"
    old = memory.remember("Staging port", f"{error}: use 5433", kind="correction", verified=True)
    memory.link(memory.add_procedure("Restore staging", id="restore").id, old.id)

    new = memory.remember("Staging port", f"{error}: use 6432", kind="correction", verified=True, supersedes=old.id)
    memory.remember(old.title, old.content, kind="correction", verified=True)

    reads = [memory.query(), memory.query("5433"), memory.brief(error), memory.brief(), memory.context(error)]
    for reply in (*reads, memory.get("restore"), memory.link("restore", new.id)):
        assert "5433" not in reply.model_dump_json()
        assert old.id not in reply.model_dump_json()
    history = memory.get(old.id)
    assert (history.status, history.superseded_by, new.supersedes) == ("retired", new.id, old.id)
    assert found(memory, status="retired") == [old.id]


def test_a_successor_takes_over_the_links(memory):
    old = memory.remember(*PORT, verified=True)
    memory.link(memory.add_procedure("Restore staging", id="restore").id, old.id)
    new = memory.remember(*NEW_PORT, verified=True, supersedes=old.id)
    assert memory.get("restore").links == [new.id]


def test_a_proposal_supersedes_only_once_approved_even_if_the_old_note_was_edited_meanwhile(memory):
    old = memory.remember(*PORT, verified=True)
    new = memory.remember(*NEW_PORT, supersedes=old.id)
    assert memory.edit(old.id, category="db").superseded_by is None
    assert found(memory) == [old.id]

    memory.edit(new.id, status="active")

    assert found(memory) == [new.id]


def test_a_proposal_that_is_turned_down_supersedes_nothing(memory):
    old = memory.remember(*PORT, verified=True)
    memory.edit(memory.remember(*NEW_PORT, supersedes=old.id).id, status="retired")
    assert (memory.get(old.id).status, memory.get(old.id).superseded_by) == ("active", None)


def test_a_fact_can_change_back_and_a_late_retry_does_not_undo_that(memory):
    old = memory.remember(*PORT, verified=True)
    new = memory.remember(*NEW_PORT, verified=True, supersedes=old.id, id="moved")
    back = memory.remember(*PORT, verified=True, supersedes=new.id)
    memory.remember(*NEW_PORT, verified=True, supersedes=old.id, id="moved")
    assert found(memory) == [back.id] == [old.id]


def test_a_restored_note_stays_when_its_successor_is_edited(memory):
    old = memory.remember(*PORT, verified=True)
    new = memory.remember(*NEW_PORT, verified=True, supersedes=old.id)
    memory.edit(old.id, status="active")
    memory.edit(new.id, title="Pooler port")
    assert set(found(memory)) == {old.id, new.id}


def test_an_edit_is_a_version_and_may_equal_another_note(memory):
    memory.remember(*NEW_PORT, verified=True)
    note = memory.edit(memory.remember(*PORT, verified=True, context="ops").id, content=NEW_PORT[1], context="")
    assert [version.content[-4:] for version in note.versions] == ["5433", "6432"]
    assert (note.context, found(memory, "5433")) == (None, [])


def test_an_id_makes_a_retry_safe(memory):
    assert memory.remember(*PORT, id="port") == memory.remember(*PORT, id="port")
    with pytest.raises(ConflictError, match="'port' is stored with other content"):
        memory.remember(*NEW_PORT, id="port")


def test_outcomes_move_a_notes_confidence(memory):
    note = memory.remember(*PORT, verified=True)
    worked = memory.outcome(note.id, True).confidence
    assert note.confidence < worked > memory.outcome(note.id, False).confidence


def test_a_note_whose_evidence_is_erased_asks_for_review(memory):
    memory.ingest([said("It is on 5433")], ingest_id="chat")
    note = memory.remember(*PORT, verified=True, evidence=found(memory, "5433"))
    memory.forget_ingest("chat")
    assert (found(memory, needs_review=True), memory.get(note.id).evidence) == ([note.id], [])
    assert memory.edit(note.id, status="active").needs_review is None


def test_recalled_advice_is_no_note(memory):
    memory.ingest(pushing())
    with pytest.raises(InvalidInputError, match="recalled advice"):
        memory.remember("Pushing", memory.context(NO_UPSTREAM.format("cart")).tier_1, verified=True)


def test_a_bad_note_is_refused_by_field_and_stores_nothing(memory):
    elsewhere = memory.remember(*PORT, project="lab").id
    memory.put_docs("doc:wiki", [{"path": "a.md", "text": "# Ports\nAll of them"}])
    for error, field, parts in [
        (InvalidInputError, "kind", {"kind": "hunch"}),
        (InvalidInputError, "title", {"title": " "}),
        (InvalidInputError, "content", {"content": ""}),
        (InvalidInputError, "supersedes", {"supersedes": elsewhere}),
        (InvalidInputError, "evidence", {"evidence": found(memory, "ports", entity_type="doc")}),
        (NotFoundError, "evidence", {"evidence": ["rec_0"]}),
    ]:
        with pytest.raises(error, match=f"^{field}: "):
            memory.remember(**{"title": "Port", "content": "It moved", **parts})
    assert found(memory, None, status="proposed") == [elsewhere]
