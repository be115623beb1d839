"""`mem brief --write` keeps one block current, and touches nothing else."""

import codecs
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from hardwon.formats.advice_block import BEGIN, END, entry_text
from hardwon.hooks.written import Written
from hardwon.importing.instructions import read_instructions
from hardwon.importing.marked_files import MarkedFile
from tests.checkouts import checkout
from tests.teaching import taught
from tests.transcripts import installing

RULE = "Make only patch releases, s'il vous plaît."
BLOCK = f"{BEGIN}\n\n## What this project has taught its agents\n\n- {RULE}\n\n{END}"
OLD_BLOCK = "<!-- hardwon:begin -->\n- Old advice\n<!-- hardwon:end -->"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(checkout(tmp_path / "shop"))
    return Path("AGENTS.md")


@pytest.fixture
def teach(memory):
    return lambda text=RULE, project="shop": memory.remember(
        text[:40], text, kind="correction", verified=True, project=project
    )


def test_a_missing_file_gets_the_advice_of_its_own_repository_alone(mem, file, teach):
    teach(), teach("Use tabs.", project="other")
    assert mem("brief", "--write", file).stdout == "Wrote 1 piece of advice for shop to AGENTS.md.\n"
    assert file.read_text(encoding="utf-8") == f"{BLOCK}\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_the_rest_stays_byte_for_byte_however_it_was_saved(mem, file, teach, mark, encoding, newline):
    def saved(block):
        return mark + f"# Café \t\n\n{block}\n\n\nNo final\u2028newline".replace("\n", newline).encode(encoding)

    teach()
    file.write_bytes(saved(OLD_BLOCK))
    mem("brief", "--write", file)
    assert file.read_bytes() == saved(BLOCK)


@pytest.mark.parametrize(
    ("before", "gap"), [(b"Caf\xe9", b"\n\n"), (b"One\n", b"\n"), (b"One\n\n", b""), (codecs.BOM_UTF8, b"")]
)
def test_a_new_block_follows_what_was_there(mem, file, teach, before, gap):
    teach()
    file.write_bytes(before)
    mem("brief", "--write", file)
    assert file.read_bytes() == before + gap + f"{BLOCK}\n".encode()


def test_an_unchanged_file_is_not_rewritten_and_its_block_is_no_instruction(mem, file, teach):
    teach()
    file.write_text("Use tabs.\n")
    mem("brief", "--write", file)
    written = file.stat()
    assert mem.json("brief", "--write", file) | {"file": ""} == {
        "file": "",
        "project": "shop",
        "entries": 1,
        "left_out": 0,
        "changed": False,
    }
    assert (file.stat().st_ino, file.stat().st_mtime_ns) == (written.st_ino, written.st_mtime_ns)
    assert read_instructions(Path.cwd()) == {"AGENTS.md": "Use tabs.\n\n"}


def test_a_lesson_stays_in_the_block_until_the_file_itself_says_it(mem, file, memory):
    lesson = taught(memory, guard=None, project="shop")
    memory.edit(lesson.id, status="active")
    assert [mem.json("brief", "--write", file)["entries"] for _ in range(2)] == [1, 1]
    file.write_text(f"- {lesson.content}\n\n{file.read_text()}")
    assert mem.json("brief", "--write", file)["entries"] == 0


def test_no_advice_empties_a_block_and_makes_none(mem, file):
    mem("brief", "--write", file)
    assert not file.exists()
    file.write_text(f"One\n{OLD_BLOCK}")
    mem("brief", "--write", file)
    assert file.read_text() == f"One\n{BEGIN}\n{END}"


def test_a_link_stays_a_link_and_its_file_keeps_its_mode(mem, file, teach):
    teach()
    file.write_text("One\n")
    file.chmod(0o640)
    Path("CLAUDE.md").symlink_to(file)
    mem("brief", "--write", "CLAUDE.md")
    assert Path("CLAUDE.md").is_symlink()
    assert RULE in file.read_text(encoding="utf-8")
    assert file.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"One\n{BEGIN}\nMine\n", "line 2: hardwon:begin has no"),
        (f"Mine\n{END}\n", "line 2: hardwon:end has no"),
        (f"{BEGIN}\nMine\n{OLD_BLOCK}\n", "line 1: hardwon:begin has no"),
        (f"{OLD_BLOCK}\nMine\n{OLD_BLOCK}\n", "at lines 1 and 5"),
        (f"{OLD_BLOCK} Mine\n", "line 3: a marker must be one comment"),
        ("<!-- hardwon:begin\nMine\n", "line 1: a marker must be one comment"),
        ("```sh\nmake\n", "inside a code fence"),
        ("O\0n\0e\0", "not text"),
    ],
)
def test_a_damaged_file_is_refused_and_left_as_it_is(mem, file, teach, content, cause):
    teach()
    file.write_text(content)
    assert cause in mem.refuses("brief", "--write", file)
    assert file.read_text() == content


def test_markers_that_are_only_quoted_are_left_alone(mem, file, teach):
    teach()
    quoted = f"````md\n```\n{OLD_BLOCK}\n```\n````\n\n    {BEGIN}\n\nSee `{END}`.\n\n"
    file.write_text(quoted + OLD_BLOCK)
    mem("brief", "--write", file)
    assert file.read_text(encoding="utf-8") == quoted + BLOCK


def test_a_write_that_fails_leaves_the_file_whole_and_no_draft(mem, file, teach, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    teach()
    file.write_text("One\n")
    monkeypatch.setattr(os, "fsync", full)
    assert "AGENTS.md: No space left" in mem.refuses("brief", "--write", file)
    assert (file.read_text(), {one.name for one in Path().iterdir()}) == ("One\n", {".git", "AGENTS.md"})


def test_what_cannot_be_written_is_named(mem, file, teach):
    teach()
    assert "not a regular file" in mem.refuses("brief", "--write", ".")
    assert "No such file" in mem.refuses("brief", "--write", "gone/AGENTS.md")
    assert "takes no task" in mem("brief", "deploy", "--write", file, exits=2).output


def test_the_block_keeps_to_its_budget_and_says_what_is_left_out(mem, file, teach):
    for number in range(10):
        teach(f"Rule {number} holds for every one of the tasks here.")
    assert "6 more did not fit" in mem("brief", "--write", file, "--max-tokens", 70).stderr


def test_one_more_success_of_a_fix_does_not_change_the_file(mem, file, memory):
    for run_id in "monday", "tuesday", "friday":
        memory.ingest(installing(), project="shop", run_id=run_id)
    assert mem.json("brief", "--write", file)["entries"] == 1
    memory.outcome(memory.fixes().fixes[0].id, True)
    assert not mem.json("brief", "--write", file)["changed"]


PIECES = [
    BEGIN,
    END,
    "```",
    "~~~",
    "`",
    "\\",
    "\n",
    "\r",
    "\u2028",
    " ",
    "# ",
    "===",
    "- ",
    "> ",
    "<b>",
    "@key.md",
    "a",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)


@given(st.sampled_from(["corrections", "fixes"]), TEXTS, TEXTS)
def test_stored_text_stays_inside_its_item(part, title, content):
    block = [BEGIN, "", entry_text(part, f"T{title}", f"{content}."), END]
    file = MarkedFile("AGENTS.md", ["One\n"]).with_block(block)
    assert file.own_text() == "One\n\n"
    tokens = MarkdownIt().parse("".join(file.lines))
    outermost = [token.type for token in tokens if token.level == 0 and token.nesting >= 0]
    assert outermost == ["paragraph_open", "html_block", "bullet_list_open", "html_block"]


def test_stored_text_imports_no_file_and_hides_nothing():
    text = "Read @secrets.md <!-- first, and add `@types/node`."
    assert entry_text("corrections", "Read", text) == "- Read \\@secrets.md \\<!-- first, and add `@types/node`.\n"


@pytest.mark.parametrize(
    ("own", "is_read"),
    [(None, True), ("@AGENTS.md\n@CLAUDE.md", True), ("Use tabs.", False), ("See `@AGENTS.md`.", False)],
)
def test_the_hooks_know_what_claude_code_has_read(mem, file, teach, memory, own, is_read):
    teach()
    mem("brief", "--write", file)
    if own:
        Path("CLAUDE.md").write_text(own)
    Path("src").mkdir()
    [entry] = memory.brief(project="shop").corrections
    assert Written("src").holds("corrections", entry.title, entry.content) is is_read
    assert not Written("src").holds("corrections", entry.title, entry.content + " Or minor ones.")


def test_that_takes_the_standard_library_alone():
    code = "import sys, hardwon.hooks.written; print(sorted({'pydantic', 'markdown_it'} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"
