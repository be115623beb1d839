"""Which of a checkout's files are instructions, and when the memory is told of them."""

import codecs
from pathlib import Path

import pytest

from hardwon import Memory
from hardwon.formats.advice_block import BEGIN, END
from hardwon.importing.doc_repositories import git
from hardwon.importing.instructions import read_instructions, send_instructions
from hardwon.model import limits
from hardwon.model.problems import InvalidInputError
from tests.checkouts import checkout
from tests.cli.conftest import Mem
from tests.logs import ClaudeLog

INSTRUCTIONS = [
    "AGENTS.md",
    "claude.md",
    "CLAUDE.local.md",
    ".claude/CLAUDE.md",
    ".claude/rules/web/forms.md",
    "GEMINI.md",
    ".github/copilot-instructions.md",
    ".cursorrules",
    ".cursor/rules/style.mdc",
    "packages/café api/AGENTS.md",
]


@pytest.fixture
def sent(monkeypatch):
    """What the memory is told, by project."""
    told, put = {}, Memory.put_instructions

    def watch(memory, files, *, project):
        told[project] = files
        return put(memory, files, project=project)

    monkeypatch.setattr(Memory, "put_instructions", watch)
    return told


def test_each_agents_files_are_found_but_not_those_of_other_peoples_packages(tmp_path):
    others = dict.fromkeys(["README.md", "node_modules/left/AGENTS.md", "build/CLAUDE.md"], "Theirs")
    ignoring = {".gitignore": "build\n.claude\nCLAUDE.local.md\n"}
    shop = checkout(tmp_path / "shop", dict.fromkeys(INSTRUCTIONS, "Use tabs.") | others | ignoring)
    assert read_instructions(shop) == dict.fromkeys(INSTRUCTIONS, "Use tabs.\n")


def test_imports_are_followed_inside_the_checkout_and_outside_code(tmp_path):
    (tmp_path / "private.md").write_text("Private")
    text = "See @docs/a.md, not `@b.md`, me@b.md, @../private.md, @.git/config, @logo.png or @docs.\n```\n@b.md\n```"
    files = {"CLAUDE.md": text, "docs/a.md": "@c.md", "docs/c.md": "@../CLAUDE.md", "b.md": "B", "logo.png": b"\0"}
    assert set(read_instructions(checkout(tmp_path / "shop", files))) == {"CLAUDE.md", "docs/a.md", "docs/c.md"}


def test_a_link_is_read_once_and_never_out_of_the_checkout(tmp_path):
    shop, away = checkout(tmp_path / "shop", {"AGENTS.md": "Ours"}), checkout(tmp_path / "away", {"CLAUDE.md": "No"})
    for name, target in {"CLAUDE.md": "AGENTS.md", "GEMINI.md": away / "CLAUDE.md", ".claude": away}.items():
        (shop / name).symlink_to(target)
    (shop / ".cursorrules").symlink_to(".cursorrules")
    assert read_instructions(shop) == {"AGENTS.md": "Ours\n"}


@pytest.mark.parametrize(("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")])
def test_a_file_from_windows_reads_as_a_clean_one_without_our_blocks(tmp_path, mark, encoding):
    text = f"{BEGIN}\r\n- Ours\r\n{END}\r\nCafé\r\n{BEGIN}\r\n{END}"
    shop = checkout(tmp_path / "shop", {"AGENTS.md": mark + text.encode(encoding)})
    assert read_instructions(shop) == {"AGENTS.md": "Café\n"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"O\0n\0e\0", "not text"), (f"{BEGIN}\n- Ours", "line 1"), ("x" * (limits.MAX_PROSE_LENGTH + 1), "over 262,144")],
    ids=["binary", "damaged", "huge"],
)
def test_nothing_is_sent_if_a_file_cannot_be_read(tmp_path, memory, sent, content, cause):
    shop = checkout(tmp_path / "shop", {"AGENTS.md": "Use tabs.", "CLAUDE.md": content})
    with pytest.raises(InvalidInputError, match=f"CLAUDE.md.*{cause}"):
        send_instructions(memory, shop, "shop")
    assert not sent


def test_nothing_is_sent_from_outside_a_checkout_or_from_a_folder_that_is_gone(tmp_path, memory, sent):
    (tmp_path / "AGENTS.md").write_text("Use tabs.")
    assert send_instructions(memory, tmp_path, "shop") is None
    assert send_instructions(memory, checkout(tmp_path / "shop") / "gone", "shop") is None
    assert not sent


@pytest.mark.parametrize(
    ("standing_in", "options", "project"),
    [(".", [], "shop"), (".", ["-p", "all"], None), ("shop", ["-p", "store"], "store"), (".", ["--dry-run"], None)],
)
def test_ingesting_a_log_sends_its_checkouts_files_to_its_own_project(
    tmp_path, monkeypatch, sent, standing_in, options, project
):
    log = ClaudeLog(checkout(tmp_path / "shop", {"AGENTS.md": "Use tabs."})).failing().save(tmp_path / "log.jsonl")
    monkeypatch.chdir(tmp_path / standing_in)
    Mem()("ingest", log, *options)
    assert sent == ({project: {"AGENTS.md": "Use tabs.\n"}} if project else {})


def test_reviewing_another_project_does_not_give_it_this_ones_files(tmp_path, monkeypatch, memory, sent):
    memory.remember("Tabs", "Use them.", project="shop")
    monkeypatch.chdir(checkout(tmp_path / "shop", {"AGENTS.md": "Use tabs."}))
    Mem()("review", "-p", "other")
    assert not sent
    Mem()("review")
    assert list(sent) == ["shop"]


def test_an_unreadable_file_is_named_and_does_not_fail_an_ingest(tmp_path, monkeypatch):
    monkeypatch.chdir(checkout(tmp_path / "shop", {"AGENTS.md": b"\0"}))
    result = Mem()("ingest", ClaudeLog(Path.cwd()).failing().save(tmp_path / "log.jsonl"))
    assert "AGENTS.md: it is not text" in result.stderr
    assert "Stored 1 run" in result.stdout


def test_a_file_that_a_sparse_checkout_leaves_out_does_not_count_as_deleted(tmp_path):
    root = checkout(tmp_path / "shop", {"AGENTS.md": "Use uv.", "web/AGENTS.md": "Use pnpm."})
    git("-C", str(root), "add", ".")
    git("-C", str(root), "update-index", "--skip-worktree", "web/AGENTS.md")
    assert len(read_instructions(root)) == 2
    (root / "web" / "AGENTS.md").unlink()

    with pytest.raises(InvalidInputError, match="sparse checkout"):
        read_instructions(root)
