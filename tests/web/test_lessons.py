"""Lessons and their guards on the Review page and on a note's."""

import re

from hardwon import Guard
from tests.teaching import NO_NPM, taught


def shown_on(web, url):
    return re.search(r'name="shown" value="(\w+)"', web.get(url).text)[1]


def test_both_pages_show_the_quote_the_count_and_the_guards_as_text(web, memory):
    lesson = taught(memory)
    memory.edit(lesson.id, status="active", guard=Guard(editing="<b>*.lock"), proposed_guard=NO_NPM)
    for url in "/review", f"/items/{lesson.id}":
        assert "<b>*" not in web.get(url).text
        for fact in (
            f"“{lesson.quote}”",
            "Said 1 time",
            "`<b>*.lock`",
            "Proposed guard Stops `npm`",
            "Turn the guard on",
        ):
            assert fact in web.read(url)
    assert "Proposed 1" in web.read("/review")


def test_only_its_own_button_turns_a_guard_on(web, memory):
    lesson = taught(memory)
    web.send_form(f"/status/{lesson.id}", status="active", shown=shown_on(web, "/review"))
    assert memory.check("npm test").decision == "allow"
    web.send_form(f"/status/{lesson.id}", status="active", guard="accept", shown=shown_on(web, "/review"))
    assert memory.check("npm test").decision == "deny"


def test_a_page_that_is_out_of_date_approves_nothing(web, memory):
    lesson = taught(memory)
    shown = shown_on(web, "/review")
    memory.edit(lesson.id, proposed_guard=Guard(never="git"))
    reply = web.send_form(f"/status/{lesson.id}", status="active", guard="accept", shown=shown)
    assert "has changed since it was shown" in web.read(reply)
    assert memory.get(lesson.id).status == "proposed"


def test_saving_the_form_loses_nothing_that_it_does_not_edit(web, memory):
    lesson = taught(memory)
    before = memory.edit(lesson.id, guard=Guard(editing="*.lock"), proposed_guard=NO_NPM)
    web.send_form(f"/edit/{lesson.id}", version=len(before.versions), title="Pnpm", content="Use pnpm.")
    after, kept = memory.get(lesson.id), {"quote", "times_said", "guard", "proposed_guard", "evidence"}
    assert after.content == "Use pnpm."
    assert after.model_dump(include=kept) == before.model_dump(include=kept)
