import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardwon.reference import sections_of

GUIDE = """---
title: Ferry handbook
aliases: [Boat book]
tags:
  - harbour
---
Read this first.

# Ferry

## Docking

### Ropes

Tie two.

```sh
# not a heading

moor --bow
```

Leaving
-------

Untie them.
"""


def parts(text, path="guide.md"):
    return [(one.heading, one.content) for one in sections_of(path, text)]


def test_a_doc_is_split_by_heading_with_its_code_whole():
    assert [(one.title, one.heading, one.content) for one in sections_of("guide.md", GUIDE)] == [
        ("Ferry handbook", "Ferry handbook", "Read this first."),
        ("Ferry handbook > Docking", "Ropes", "Tie two.\n\n```sh\n# not a heading\n\nmoor --bow\n```"),
        ("Ferry handbook", "Leaving", "Untie them."),
    ]


def test_front_matter_gives_keywords_and_no_text():
    assert {one.context for one in sections_of("guide.md", GUIDE)} == {"Boat book, harbour"}


@pytest.mark.parametrize(
    "saved",
    ["\ufeff" + GUIDE, GUIDE.replace("\n", "\r\n"), GUIDE.replace("\n", "\r"), "\n\n" + GUIDE.replace("\n", "  \n")],
)
def test_a_file_gives_the_same_however_it_was_saved(saved):
    assert sections_of("guide.MD", saved) == sections_of("guide.md", GUIDE)


def test_the_title_is_the_only_top_heading_or_else_the_files_name():
    assert sections_of("a/tides.md", "# High water\n## When\nNoon")[0].title == "High water"
    assert sections_of("a/tides.md", "# High\nNoon\n# Low\nSix")[0].title == "tides"


def test_broken_front_matter_is_kept_as_text():
    assert parts("---\ntitle: [open\n---\nBody") == [("guide", "title: [open\n\nBody")]


def test_obsidians_links_read_as_their_labels_outside_code():
    text = "See [[Tides|the table]], [[Ropes#Knots]] and ![[map.png]], not `[[this]]`.\n```\n[[table]]\n```"

    assert parts(text)[0][1] == "See the table, Ropes > Knots and map.png, not `[[this]]`.\n\n```\n[[table]]\n```"


def test_comments_are_dropped():
    assert parts("Seen %%private%% here.\n\n<!--\n# Old\n-->\nAnd `<!-- kept -->`.") == [
        ("guide", "Seen  here.\n\nAnd `<!-- kept -->`.")
    ]


def test_plain_text_is_split_at_underlined_headings_only():
    text = "Tides\n=====\n# a comment\n\nNeaps\n-----\nSmall."

    assert parts(text, "notes.txt") == [("Tides", "# a comment"), ("Neaps", "Small.")]


def test_a_long_section_is_cut_between_paragraphs_and_never_within_code():
    code = "```\n" + "moor --bow\n\n" * 500 + "```"
    found = parts("## Ropes\n" + "Tie the rope twice.\n\n" * 300 + code)

    assert {heading for heading, _ in found} == {"Ropes"}
    assert [len(content) < 2600 for _, content in found] == [True, True, True, False]
    assert found[-1][1] == code


def test_a_blank_doc_has_no_sections():
    assert parts(" \n\n") == []


@given(st.lists(st.sampled_from(["# A", "## B", "```", "---", "===", "", "- x", "> q", "    y", "a: [", "~~~"])))
def test_no_line_of_prose_is_lost(lines):
    text = "\n".join(["Start", "", *lines, "", "lighthouse"])

    for path in ("any.md", "any.txt"):
        assert "lighthouse" in sections_of(path, text)[-1].content


@given(st.text("#`-=[]|%<!>\n\r a:{}"))
def test_any_text_gives_sections_that_hold_something(text):
    assert all(one.content.strip() and one.heading for one in sections_of("any.md", text))
