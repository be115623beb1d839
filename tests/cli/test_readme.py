"""The examples of the README and the docs work as they are shown.

Each `$ mem …` line of a `console` block is run, and must print the lines below it, where … stands for any text. The
`python` blocks of a page run as one program, in which `# prints: ` gives a line of its output.
"""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    found = re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )
    assert found, f"{page} has no {language} example"
    return "".join(found)


def assert_reads_as(printed, shown):
    pattern = ".*".join(map(re.escape, shown.strip().split("…")))
    assert re.fullmatch(pattern, printed.strip(), re.DOTALL), f"shown:\n{shown}\nprinted:\n{printed}"


@pytest.mark.parametrize("page", ["README.md", "docs/cli.md"])
def test_the_console_examples_print_what_is_shown(mem, monkeypatch, page):
    monkeypatch.chdir(ROOT)
    for example in re.split(r"^\$ ", blocks(page, "console"), flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        program, *args = shlex.split(command)
        assert program == "mem", "only `mem` is run: put other commands in an `sh` block"
        assert_reads_as(mem(*args).output, shown)


@pytest.mark.parametrize("page", ["docs/python.md"])
def test_the_python_examples_print_what_is_shown(capsys, page):
    program = blocks(page, "python")
    exec(compile(program, page, "exec"), {"__name__": "__main__"})
    assert_reads_as(capsys.readouterr().out, "\n".join(re.findall(r"# prints: (.*)", program)))
