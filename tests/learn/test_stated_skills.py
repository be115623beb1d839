"""The record that begins `SKILL:`."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardwon import InvalidInputError, Record
from hardwon.learn.stated_skills import stated_skill

WHOLE = """SKILL: purge_cache

Empty the edge cache

When to use: When pages are stale

Prerequisites:
- An API token

Steps:
1. List: cdn zones

2. Purge, all in one go:
   cdn purge shop
   cdn purge blog

Examples:
```
cdn zones
cdn purge shop
```

Precautions:
- Origin load: it doubles for a minute

Owner: the web team"""


def read(text, role="system"):
    return stated_skill(Record(role=role, text=text))


def test_every_section_loads():
    skill = read(WHOLE)
    assert (skill.name, skill.goal, skill.trigger) == ("purge_cache", "Empty the edge cache", "When pages are stale")
    assert [step.action for step in skill.steps] == [
        "List: cdn zones",
        "Purge, all in one go:\ncdn purge shop\ncdn purge blog",
    ]
    assert (skill.prerequisites, skill.examples) == (["An API token"], ["cdn zones\ncdn purge shop"])
    assert (skill.precautions, skill.instructions) == (["Origin load: it doubles for a minute"], "Owner: the web team")


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff\n" + WHOLE.replace("\n", " \r\n") + "\r\n\r\n",
        WHOLE.replace("SKILL", "Skill").replace("Steps:", "STEPS:"),
        WHOLE.replace("Steps:", "## Steps").replace("When to use:", "**When to use:**"),
        "\n".join(f"    {line}" for line in WHOLE.splitlines()),
        WHOLE.replace("\n", "\n    "),
        WHOLE.replace(" ", "\xa0"),
    ],
    ids=["windows", "case", "markdown", "indented", "in a string literal", "from a web page"],
)
def test_it_reads_the_same_however_it_was_typed(saved):
    assert read(saved) == read(WHOLE)


def test_a_list_inside_a_step_and_a_fenced_script_stay_with_their_step():
    skill = read("SKILL: a\nSteps:\n1. Check\n   - the logs\n2. Run\n```\n- not a step\nSteps:\n```")
    assert [step.action for step in skill.steps] == ["Check\n- the logs", "Run\n```\n- not a step\nSteps:\n```"]


def test_only_a_system_record_that_names_a_skill_states_one():
    assert read(WHOLE, "user") is read("You have one skill: patience") is read("Skill: writing good reports") is None


@given(st.lists(st.sampled_from(["Steps:", "Examples", "\n", "- ", "1. ", "```", "  ", "make", "Note:", "\r"])))
def test_any_text_gives_a_skill_or_a_refusal(bits):
    with suppress(InvalidInputError):
        assert read("SKILL: a\n" + "".join(bits)).name == "a"
