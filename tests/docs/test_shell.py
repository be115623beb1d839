"""A page's `sh` and `console` blocks are typed in order. Each command succeeds, and prints what is shown."""

import re

import pytest

from tests.docs.commands import commands_in
from tests.docs.pages import assert_reads_as, pages_of, written_in
from tests.docs.parsing import parse_mem_in
from tests.docs.scenes import scene_of

CHECKED = written_in("sh", "console")

PROGRAMS = {"cd", "cp", "curl", "git", "jq", "mem", "python", "temporal"}
NOT_RUN = {
    r"mem (serve|.*--watch|.*--follow)\b": "it never returns",
    r"(claude|codex) ": "it needs the agent",
    r"(pip|uv tool) install ": "it installs packages",
    r"scripts/(install-servers|test)\b": "it runs these tests",
}
"""How such a call begins, and why it is only parsed."""


def is_run(command):
    return not any(re.match(pattern, " ".join(words)) for words in command.calls for pattern in NOT_RUN)


@pytest.mark.parametrize("block", CHECKED, ids=str)
def test_mem_takes_the_commands_and_options(block):
    for command in commands_in(block):
        parse_mem_in(command)


@pytest.mark.parametrize("page", pages_of(CHECKED))
def test_a_reader_can_follow_the_page(page, terminal, request):
    typed = [(block, one) for block in CHECKED if block.page == page for one in commands_in(block)]
    with scene_of(page, request):
        for block, command in typed:
            if is_run(command):
                assert_stays_here(command, terminal, block)
                printed = terminal.type(command)
                if command.shown is not None:
                    assert_reads_as(printed, command.shown, block)
            else:
                assert command.shown is None, f"{block}: `{command.text}` is not run, so it belongs in an `sh` block"


def assert_stays_here(command, terminal, block):
    assert {words[0] for words in command.calls} <= PROGRAMS, f"{block}: add `{command.text}` to PROGRAMS or NOT_RUN"
    if "curl" in command.text or "://" in command.text:
        assert any(one in command.text for one in terminal.stand_ins), f"{block}: its scene needs a stand-in address"
