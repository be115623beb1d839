import pytest

from hardwon.model.problems import InvalidInputError
from tests.chats import ERROR, FIX, deletion, message, solved


def counts(changes):
    return changes.added, changes.updated, changes.deleted, changes.unchanged


def found(memory, words):
    return [one.content for one in memory.query(words, entity_type="message").results]


def test_messages_are_searchable_but_are_no_advice(memory):
    assert counts(memory.put_messages(solved())) == (3, 0, 0, 0)
    assert counts(memory.put_messages(solved())) == (0, 0, 0, 3)
    assert found(memory, "refetch") == [f"try `{FIX}`"]
    assert FIX not in memory.context(ERROR, widen=True).model_dump_json()
    assert FIX not in memory.brief(f"{ERROR} {FIX}").model_dump_json()


def test_only_the_latest_revision_is_kept(memory):
    memory.put_messages([message(1, "apples")])
    memory.put_messages([message(1, "pears", edited_at="2026-03-03")])
    stale = [message(1, "plums", edited_at="2026-03-02"), message(1, "apples")]
    assert counts(memory.put_messages(stale)) == (0, 0, 0, 2)
    assert found(memory, "apples pears plums") == ["pears"]
    assert found(memory, "apples") == []


def test_a_message_can_come_change_and_go_in_one_batch(memory):
    batch = [message(1, "apples"), message(1, "pears"), deletion(1), deletion(1), message(2, "plums")]
    assert counts(memory.put_messages(batch)) == (2, 1, 1, 1)
    assert (found(memory, "apples pears"), found(memory, "plums")) == ([], ["plums"])


def test_one_bad_message_stores_none(memory):
    with pytest.raises(InvalidInputError, match=r"messages\[1\]: timestamp"):
        memory.put_messages([message(1, "apples"), message(2, "pears", timestamp=None)])
    assert found(memory, "apples") == []


def test_a_thread_is_a_candidate_while_it_teaches_something(memory):
    memory.put_messages(solved()[::-1][:2])
    assert memory.candidates().count == 0
    memory.put_messages(solved())
    assert memory.candidates().candidates[0].draft.steps == (FIX,)
    memory.put_messages([deletion(3)])
    assert memory.candidates().count == 0


@pytest.mark.database("sqlite")
def test_a_deleted_message_leaves_no_trace_in_a_draft_or_the_file(memory, home):
    memory.put_messages(solved())
    memory.dismiss(memory.candidates().candidates[0].id)
    memory.put_messages([deletion(2)])
    assert FIX not in memory.candidates(state="dismissed").model_dump_json()
    assert not any(b"refetch" in file.read_bytes() for file in home.iterdir() if file.is_file())
