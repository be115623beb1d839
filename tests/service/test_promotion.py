from dataclasses import replace

import pytest

from hardwon.model.access import Caller
from hardwon.model.chat import Promotion
from hardwon.model.problems import ForbiddenError, InvalidInputError, NotFoundError
from tests.chats import ERROR, FIX, deletion, message, solved


@pytest.fixture
def thread(memory):
    memory.put_messages(solved(), project="shop")
    return memory.candidates().candidates[0].id


def test_a_drafted_fix_links_to_its_messages_and_is_made_once(memory, thread):
    fix, messages = memory.promote(thread), memory.thread(thread).messages
    assert (fix.project, fix.fix.steps, fix.fix.command) == ("shop", [FIX], "git pull")
    assert sorted(fix.evidence) == sorted(one.id for one in messages)
    assert memory.promote(messages[1].id).id == fix.id
    assert FIX in memory.context(ERROR).model_dump_json()
    assert (memory.candidates().count, memory.candidates(state="promoted").count) == (0, 1)


def test_a_thread_can_become_a_note_or_a_procedure(memory, thread):
    note = memory.promote(thread, kind="learning", title="Shallow clones break")
    procedure = memory.promote(thread, kind="procedure", steps=["git fsck", FIX])
    assert (note.title, FIX in note.content, thread in note.context) == ("Shallow clones break", True, True)
    assert [step.action for step in procedure.procedure.steps] == ["git fsck", FIX]
    assert thread in procedure.procedure.metadata["source"]
    assert memory.promote(thread, kind="procedure", steps=["git fsck", FIX]).id == procedure.id


@pytest.mark.parametrize(
    ("text", "kind"),
    [("To reset the data, run `make seed`", "procedure"), ("We decided to keep the queue in Redis.", "learning")],
)
def test_the_kind_follows_the_draft(memory, text, kind):
    memory.put_messages([message(1, text)])
    assert memory.promote(memory.candidates().candidates[0].id).entity_type == kind


def test_a_thread_without_a_draft_needs_its_text(memory):
    memory.put_messages([message(1, "staging moves on Friday")])
    id = memory.query("staging").results[0].id
    with pytest.raises(InvalidInputError, match="error and steps: the thread's draft has none"):
        memory.promote(id, kind="fix")
    assert memory.promote(id, title="Staging", content="It moves on Friday.").evidence == [id]
    with pytest.raises(NotFoundError):
        memory.promote("thr_unknown")


def test_a_dismissed_thread_stays_dismissed(memory, thread):
    memory.dismiss(thread)
    memory.put_messages([deletion(id) for id in (1, 2, 3)], project="shop")
    memory.put_messages([*solved(), message(4, "worked for me too", "tester")], project="shop")
    assert (memory.candidates().count, memory.thread(thread).state) == (0, "dismissed")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (message(2, "try `git gc`", "lead"), "edited"),
        (deletion(2), "deleted"),
        (message(4, "spoke too soon, same error"), "no longer says"),
    ],
)
def test_a_change_in_its_thread_flags_a_memory(memory, thread, change, reason):
    fix = memory.promote(thread)
    memory.put_messages([message(5, "good to hear", "lead")], project="shop")
    assert memory.get(fix.id).needs_review is None
    memory.put_messages([change], project="shop")
    assert reason in memory.get(fix.id).needs_review
    assert memory.get(fix.id).fix.steps == [FIX]


def test_a_proposal_is_no_advice_until_it_is_promoted_in_earnest(memory, thread):
    proposed = memory.promote(thread, verified=False)
    assert FIX not in memory.context(ERROR).model_dump_json()
    assert (memory.promote(thread).id, memory.get(proposed.id).status) == (proposed.id, "active")


def test_a_key_promotes_only_within_its_rights(memory, service, thread):
    contributor, promotion = Caller(rights="contribute"), Promotion(id=thread)
    with pytest.raises(ForbiddenError):
        service.threads.promote(replace(contributor, projects=("billing",)), promotion)
    assert service.threads.promote(contributor, promotion).status == "proposed"
    assert memory.promote(thread).status == "active"
    memory.dismiss(thread)
    with pytest.raises(ForbiddenError):
        service.threads.promote(contributor, promotion)
