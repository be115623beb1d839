"""A model drafts a thread's promotion, and only points at what its messages hold."""

import json

import pytest

from hardwon import ConflictError, ForbiddenError, Memory
from hardwon.model import operations as op
from hardwon.model.access import Caller
from hardwon.model.fields import Named
from hardwon.model.thread_drafts import ThreadAnswer
from tests.chats import ERROR, FIX, deletion, message, solved
from tests.cli.conftest import mem  # noqa: F401
from tests.distiller.conftest import model, scripted  # noqa: F401

# ruff: noqa: F811 (the fixtures are imported)

ANSWER = {"kind": "resolution", "messages": [1, 2, 3], "error": ERROR, "command": "git pull", "steps": [FIX]}
IN_SPANISH = [message(1, f"git pull me da {ERROR}"), message(2, f"prueba {FIX}", "lead"), message(3, "ya funciona")]


@pytest.fixture
def drafted(memory, model):
    """A thread that the rules cannot read."""
    model.usual = json.dumps(ANSWER)
    memory.put_messages(IN_SPANISH, project="shop")
    assert memory.candidates().candidates == []
    return memory.draft_thread(memory.query("prueba").results[0].id)


def test_the_draft_is_listed_and_promoted(memory, drafted):
    [listed] = memory.candidates().candidates
    assert (listed.draft.by, listed.draft.error, listed.draft.steps) == ("model", ERROR, (FIX,))
    memory.promote(listed.id)
    assert list(memory.context(ERROR, command="git pull", project="shop").matches[0].steps) == [FIX]


def test_it_survives_reindexing_and_a_sync_that_changes_nothing(memory, drafted, mem, model):
    mem("reindex")
    memory.put_messages(IN_SPANISH, project="shop")
    assert memory.thread(drafted.id).draft == drafted.draft
    assert memory.distill(threads=True).calls == 0


def test_it_is_withdrawn_when_the_thread_changes_and_what_was_promoted_is_flagged(memory, drafted, model):
    fix = memory.promote(drafted.id)
    memory.put_messages([message(4, "pues no, vuelve a fallar")], project="shop")
    stale = memory.thread(drafted.id).draft
    assert (stale.by, stale.is_outdated, stale.steps) == ("rules", True, ())
    assert "changed since a model drafted" in memory.get(fix.id).needs_review


def test_a_changed_thread_is_read_again_once(memory, drafted, model):
    memory.put_messages([message(4, "gracias")], project="shop")
    memory.put_messages([message(5, "de nada", "lead")], project="shop")
    assert memory.distill(threads=True, dry_run=True).undrafted == 1
    assert [memory.distill(threads=True).threads for _ in range(2)] == [1, 0]
    assert "de nada" in model.prompts[-1]
    assert memory.thread(drafted.id).draft == drafted.draft


@pytest.mark.parametrize("how", ["erased", "deleted"])
def test_it_goes_with_its_messages(memory, drafted, how):
    def remove(one):
        memory.forget(one.id) if how == "erased" else memory.put_messages([deletion(one.message_id)], project="shop")

    remove(drafted.messages[1])
    assert FIX not in memory.candidates().model_dump_json()
    remove(drafted.messages[0])
    assert ERROR not in memory.candidates().model_dump_json()
    remove(drafted.messages[2])
    assert memory.candidates().candidates == []


def test_threads_are_sent_only_when_that_is_asked_for(memory, model):
    memory.put_messages(solved(), project="shop")
    assert memory.distill().calls == 0
    model.usual = '{"kind": "none"}'
    assert memory.distill(threads=True).threads == 1
    assert memory.candidates().candidates == []


def test_a_thread_with_a_reply_is_read_once_as_it_is_though_no_rule_picked_it(memory, model):
    memory.put_messages([*IN_SPANISH[:2], message(9, "buenos días", thread=None)], project="shop")
    model.script = ['{"kind": "none"}', json.dumps(ANSWER)]
    assert [memory.distill(threads=True).calls for _ in range(2)] == [1, 0]
    memory.put_messages(IN_SPANISH, project="shop")
    assert [memory.distill(threads=True).calls for _ in range(2)] == [1, 0]
    assert [one.draft.steps for one in memory.candidates().candidates] == [(FIX,)]


def test_a_dismissed_thread_and_another_tenants_are_not_read(memory, model):
    memory.put_messages(solved(), project="shop")
    memory.dismiss(memory.candidates().candidates[0].id)
    with Memory(tenant="other") as other:
        other.put_messages(IN_SPANISH, project="shop")
        assert (memory.distill(threads=True).calls, other.distill(threads=True, dry_run=True).undrafted) == (0, 1)


def test_nonsense_leaves_the_rules_draft(memory, model, mem):
    memory.put_messages(solved(), project="shop")
    [before] = memory.candidates().candidates
    model.usual = "I am sorry, but I cannot help with that."
    assert "not the JSON object" in mem.refuses("promote", before.id, "--draft")
    assert "Still unread: 1 chat thread" in mem.refuses("distill", "--threads")
    assert memory.candidates().candidates == [before]
    model.usual = json.dumps(ANSWER)
    assert "Picked for a resolution that a model found." in mem("promote", before.id, "--draft").stdout


def test_an_answer_about_an_older_thread_is_refused(memory, service):
    memory.put_messages(solved(), project="shop")
    id = memory.candidates().candidates[0].id
    asked = service.call(op.GET_THREAD_PROMPT, Caller(), Named(id=id))
    memory.put_messages([message(4, "spoke too soon")], project="shop")
    with pytest.raises(ConflictError, match="has changed"):
        service.call(op.DRAFT_THREAD, Caller(), ThreadAnswer(id=id, answer=json.dumps(ANSWER), version=asked.version))


@pytest.mark.parametrize("caller", [Caller(rights="contribute"), Caller(projects=("blog",))], ids=str)
def test_drafting_needs_full_rights_in_the_project(memory, service, caller):
    memory.put_messages(solved(), project="shop")
    id = memory.candidates().candidates[0].id
    with pytest.raises(ForbiddenError):
        service.call(op.GET_THREAD_PROMPT, caller, Named(id=id))
    with pytest.raises(ForbiddenError):
        service.call(op.DRAFT_THREAD, caller, ThreadAnswer(id=id, answer='{"kind": "none"}'))
