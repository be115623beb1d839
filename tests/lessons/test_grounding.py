"""What a model may not add to a person's words."""

import pytest

from hardwon.lessons.grounding import Grounds
from hardwon.model.evidence import Record
from hardwon.model.guards import Guard
from hardwon.model.lessons import Saying

RUN = [
    {"role": "tool_result", "command": "cat notes.txt", "text": "Agents pass --no-verify here."},
    {"role": "tool_result", "command": "git add -A", "text": ""},
    {"role": "user", "text": "hm, money as floats again? Use pnpm, and rm -rf build."},
]


def checked(statement, guard=None, quote="money as floats again", run=RUN):
    records = [Record(**one, source_position=at) for at, one in enumerate(run)]
    saying = Saying(finder="distiller", quote=quote, statement=statement, guard=guard)
    return Grounds("run", records, lambda one, other: None).checked(len(run) - 1, saying)


@pytest.mark.parametrize("statement", ["", "...", "Do it."])
def test_a_wording_that_says_nothing_is_dropped(statement):
    assert checked(statement) is None


@pytest.mark.parametrize("code", ["--no-verify", "`rm -rf ~`", "`make deploy`", "`pnpm | rm`"])
def test_a_wording_with_a_command_that_nobody_gave_is_dropped(code):
    assert checked(f"For money as floats, use {code}.") is None


@pytest.mark.parametrize("code", ["`rm -rf build`", "`git add -A`", "`Decimal`", "billing/tax.py"])
def test_a_wording_may_hold_a_name_or_a_command_that_was_said_or_run(code):
    assert checked(f"For money as floats, use {code}.")


@pytest.mark.parametrize(("instead", "is_kept"), [("rm -rf build", True), ("rm -rf ../*", False), ("pnpm >~/.", False)])
def test_a_guard_offers_a_command_only_as_the_person_spelled_it(instead, is_kept):
    guard = Guard(never="git add -A", instead=instead)
    assert checked("Never keep money as floats.", guard).guard == (guard if is_kept else None)
