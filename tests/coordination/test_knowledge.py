"""What an orchestrator stores after its agents' work, and asks for before it."""

import pytest

from hardwon import CKS, MemoryCoordinator, format_memories
from hardwon.learn.recalled import without_recalled

FIX = "Pass the pattern as its own argument: ['--exclude', pattern], not [f'--exclude {pattern}']"


@pytest.fixture
def cks():
    with CKS() as opened:
        opened.ingest_correction(title="Don't join the rsync exclude flag", content=FIX, context="sync.py fix")
        opened.ingest_pattern(title="Fan out reviews", content="One reviewer a file.\nThen merge.", category="review")
        opened.ingest_learning(title="shop: thumbnails", content="Caching cut 40%", context="shop images")
        yield opened


def test_each_kind_is_found_by_its_own_search_in_another_instance(cks):
    with MemoryCoordinator() as memory:
        corrections = memory.cks.search_corrections("rsync fails", limit=3)
    assert [(one["content"], one["context"]) for one in corrections] == [(FIX, "sync.py fix")]
    assert [one["category"] for one in cks.search_patterns("review", limit=5)] == ["review"]
    assert [one["title"] for one in cks.search_learnings("thumbnails")] == ["shop: thumbnails"]
    assert cks.search_patterns("rsync") == []


def test_a_tasks_context_goes_into_a_prompt(cks):
    with MemoryCoordinator() as memory:
        context, nothing = memory.get_context("Exclude the logs from the rsync"), memory.get_context("Bake bread")
    assert (len(context["corrections"]), context["patterns"], context["learnings"]) == (1, [], [])
    assert FIX in format_memories(context)
    assert format_memories(nothing) == ""


def test_found_notes_are_formatted_as_advice_that_teaches_nothing_again(cks):
    text = format_memories(cks.search_patterns("review"))
    assert "Then merge." in text
    assert (without_recalled(text), format_memories([])) == ("", "")


def test_a_call_vouches_for_its_note_unless_it_says_otherwise(cks):
    guess = cks.ingest_learning("Thumbnails", "WebP may be smaller", verified=False)
    assert (cks.memory.get(guess).status, cks.search_learnings("WebP")) == ("proposed", [])


def test_it_keeps_to_its_project_and_leaves_a_given_memory_open(cks, memory):
    with MemoryCoordinator(memory, project="lab") as lab:
        id = lab.cks.ingest_correction("Dry runs", "Try rsync with -n first")
        assert [one["id"] for one in lab.cks.search_corrections("rsync")] == [id]
    assert memory.get(id).project == "lab"
