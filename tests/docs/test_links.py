"""Every relative link leads to a file, and every anchor to a heading."""

import re
from collections import Counter
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.docs.pages import ROOT

PAGES = [
    *(ROOT / name for name in ("README.md", "CONTRIBUTING.md", "CHANGELOG.md")),
    *sorted(ROOT.glob("docs/**/*.md")),
]


@cache
def parsed(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links_in(page):
    parts = [part for token in parsed(page) for part in token.children or ()]
    targets = [part.attrGet("href") or part.attrGet("src") for part in parts if part.type in ("link_open", "image")]
    return [target for target in targets if not urlsplit(target).scheme]


def anchors_of(page):
    """As GitHub makes them: a repeated heading is numbered."""
    seen = Counter()
    for before, token in zip(parsed(page), parsed(page)[1:], strict=False):
        if before.type == "heading_open":
            title = "".join(part.content for part in token.children)
            anchor = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


def resolves(link, page):
    path, _, anchor = unquote(link).partition("#")
    target = (page.parent / path).resolve() if path else page
    return target.exists() and (not anchor or (target.suffix == ".md" and anchor in anchors_of(target)))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_resolves(page):
    assert [link for link in links_in(page) if not resolves(link, page)] == []


def test_a_missing_page_or_heading_is_noticed():
    links = "glossary.md#fix", "glossary.md#no-such-term", "no-such-page.md"
    assert [resolves(link, ROOT / "docs/README.md") for link in links] == [True, False, False]


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    listed = {(index.parent / link.partition("#")[0]).resolve() for link in links_in(index)}
    assert [page.name for page in ROOT.glob("docs/**/*.md") if page != index and page.resolve() not in listed] == []
