"""`SKILL.md`, read and written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from skills_ref.parser import parse_frontmatter
from skills_ref.validator import validate_metadata

from hardwon import InvalidInputError
from hardwon.formats.skills.skill_md import read_skill_md, standard_name, write_skill_md
from hardwon.model.procedures import WrittenSkill

PUBLISHED = """---
name: changelog-writing
description: Write a changelog from commits. Use when a release is near.
license: MIT
allowed-tools: Bash(git:*) Read
metadata:
  owner: docs
---

# Changelogs

## Steps

1. Read `git log`

---

Keep it short.
"""

_BITS = [
    "make",
    "Run it",
    " ",
    "\n",
    "\n\n",
    "```",
    "---",
    "- ",
    "1. ",
    "## Steps",
    ": ",
    "#",
    '"',
    "é",
    "\t",
    "- Optional",
]
texts = (
    st.lists(st.sampled_from([*_BITS, " — When to use: ", "\\", "no", "\xa0", "🙂"]), min_size=1, max_size=6)
    .map("".join)
    .filter(str.strip)
)
lines, trimmed = st.lists(texts, max_size=2), texts.map(str.strip)
steps = st.fixed_dictionaries(
    {"action": texts}, optional={"description": texts, "required": st.booleans(), "conditions": texts | lines}
)
skills = st.fixed_dictionaries(
    {
        "name": st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=90),
        "goal": texts | st.just("Long " * 300),
    },
    optional={
        "type": st.sampled_from(["skill", "workflow"]),
        "steps": st.lists(steps, max_size=3),
        "instructions": trimmed,
        "metadata": st.dictionaries(st.sampled_from(["license", "a: b", "---", "compatibility"]), trimmed),
        **dict.fromkeys(["trigger", "outcome"], texts),
        **dict.fromkeys(["examples", "prerequisites", "precautions", "skills_required"], lines),
    },
).map(WrittenSkill.parse)


def test_a_published_skill_loads_whole_and_is_written_as_it_came():
    skill = read_skill_md(PUBLISHED)
    assert (skill.name, skill.steps, skill.metadata["owner"]) == ("changelog-writing", [], "docs")
    assert skill.instructions == PUBLISHED[PUBLISHED.index("# Changelogs") :].strip()
    assert write_skill_md(skill, skill.name, skill.name) == PUBLISHED


@given(skills)
def test_any_skill_is_written_as_valid_and_reads_back_the_same(skill):
    written = write_skill_md(skill, skill.name, standard_name(skill.name))
    assert validate_metadata(parse_frontmatter(written)[0]) == []
    assert read_skill_md(written) == skill


def test_what_a_person_adds_to_an_exported_file_is_loaded():
    skill = WrittenSkill(name="ship", goal="Ship it", steps=["make"], precautions=["Not on Fridays"])
    edited = write_skill_md(skill, "ship", "ship").replace(
        "## Precautions", "2. Tell the team\n   - Optional \n\n## History\n\nIt began as a script.\n\n## Precautions"
    )
    loaded = read_skill_md(edited)
    assert [(step.action, step.required) for step in loaded.steps] == [("make", True), ("Tell the team", False)]
    assert (loaded.instructions, loaded.precautions) == ("## History\n\nIt began as a script.", ["Not on Fridays"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# Changelogs", "between two lines of ---"),
        ("---\nname: a\ndescription: b\n", "between two lines of ---"),
        ("---\n---\nBody", "name: "),
        ("---\nname: a\ndescription: [b\n---\n", "line 3 to 4: the YAML is broken"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read_skill_md(text)
