"""What waits for a person, and deciding on just what was read."""

import pytest

from hardwon import Guard
from hardwon.model.access import Caller
from hardwon.model.fields import Listing
from hardwon.model.problems import ForbiddenError, StaleError
from tests.teaching import DAY, NO_NPM, taught


def test_lessons_come_first_by_how_often_they_were_said_and_pages_miss_none(memory):
    twice = taught(memory, "tabs please, spaces upset the linter", None, at=[DAY, "2026-03-04T12:00:00Z"])
    once = taught(memory)
    note = memory.remember("Staging", "It listens on 8443.")
    memory.remember("Production", "It listens on 443.", verified=True)

    first = memory.proposals(limit=2)
    rest = memory.proposals(limit=2, cursor=first.next_cursor)

    assert [one.id for one in [*first.proposals, *rest.proposals]] == [twice.id, once.id, note.id]
    assert (first.count, first.total, first.lessons, rest.next_cursor) == (2, 3, 2, None)
    assert (first.proposals[0].first_said.day, first.proposals[0].last_said.day) == (2, 4)


def test_an_active_lesson_waits_until_its_guard_is_decided_on(memory):
    lesson = taught(memory)
    memory.remember("Odd", "Text", context='"proposed_guard":{', verified=True)
    memory.edit(lesson.id, status="active")
    assert [one.id for one in memory.proposals().proposals] == [lesson.id]
    memory.edit(lesson.id, guard=Guard())
    assert memory.proposals().total == 0


def test_a_proposed_fix_waits_too(memory):
    fix = memory.add_fix("error: jammed", ["frob --reset"])
    memory.edit(fix.id, status="proposed")
    [proposal] = memory.proposals().proposals
    memory.edit(fix.id, steps=["rm -rf .git"], status="proposed")
    with pytest.raises(StaleError):
        memory.edit(fix.id, status="active", if_unchanged=proposal.fingerprint)


def test_a_key_sees_its_own_projects_and_tenant_alone(memory, service):
    for project in "shop", "bank":
        memory.remember("Staging", "It listens on 8443.", project=project)
    own = Caller("default", projects=("shop",))
    assert [one.project for one in service.review.proposals(own, Listing()).proposals] == ["shop"]
    assert service.review.proposals(Caller("other"), Listing()).total == 0
    with pytest.raises(ForbiddenError):
        service.review.proposals(own, Listing(project="bank"))


def test_saying_a_lesson_again_keeps_its_fingerprint_and_another_guard_does_not(memory):
    lesson = taught(memory)
    [read] = memory.proposals().proposals
    taught(memory, at=["2026-03-04T12:00:00Z"])
    memory.edit(lesson.id, proposed_guard=Guard(never="git"), if_unchanged=read.fingerprint)
    with pytest.raises(StaleError):
        memory.edit(lesson.id, status="active", guard=NO_NPM, if_unchanged=read.fingerprint)
    assert memory.get(lesson.id).status == "proposed"
