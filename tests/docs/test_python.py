"""A page's `python` blocks run as one program, in which `# prints: ` gives a line of its output."""

import re

import pytest

from hardwon import MemoryCacheManager
from tests.docs import test_frameworks, test_temporal
from tests.docs.pages import assert_reads_as, pages_of, written_in

CHECKED = [block for block in written_in("python") if block not in (*test_frameworks.CHECKED, *test_temporal.CHECKED)]


@pytest.fixture(autouse=True)
def _cache_left_empty():
    yield
    MemoryCacheManager().clear()


def run(page):
    names = {"__name__": "__main__"}
    for block in CHECKED:
        if block.page == page:
            exec(compile("\n" * block.line + block.text, page, "exec"), names)
    return names


@pytest.mark.parametrize("page", pages_of(CHECKED))
def test_the_program_prints_what_is_shown(page, capsys):
    run(page)
    shown = [line for block in CHECKED if block.page == page for line in re.findall(r"# prints: (.*)", block.text)]
    assert_reads_as(capsys.readouterr().out, "\n".join(shown), page)


def test_the_subagents_prompt_holds_the_correction():
    assert "--exclude" in run("docs/how-to/coordination.md")["prompt"]


def test_the_old_wiki_is_removed(memory):
    memory.put_docs("doc:/srv/old-wiki", [{"path": "tides.md", "text": "# Tides"}], project="shop")
    run("docs/how-to/reference-docs.md")
    assert memory.docs().docs == []
