import subprocess
from pathlib import Path

import pytest

from hardwon.importing.doc_files import MAX_DOC_BYTES

ERROR = "the ledger lock is held by another writer"


@pytest.fixture
def wiki(tmp_path):
    folder = tmp_path / "wiki"
    (folder / "ops").mkdir(parents=True)
    (folder / "ops" / "ledger lock.md").write_text("# Ledger lock is held\nAnother writer died. Run `ledger unlock`.")
    (folder / "notes.txt").write_text("Lunch is at noon.")
    return folder


def git(folder, *arguments):
    command = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.com", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def commit(folder):
    git(folder, "init", "--initial-branch=main")
    git(folder, "add", "-A")
    git(folder, "commit", "--no-gpg-sign", "-m", "Write")
    return git(folder, "rev-parse", "HEAD")


@pytest.fixture(params=["doc", "git"])
def ingest(request, mem, wiki):
    def read_again(*options):
        if request.param == "git" and not ((wiki / ".git").exists() and not git(wiki, "status", "--porcelain")):
            commit(wiki)
        return mem.json("ingest", "--source", f"{request.param}:{wiki}", *options)

    return read_again


def counts(changes):
    return [changes[name] for name in ("added", "updated", "deleted", "unchanged")]


def test_a_second_run_does_only_what_changed_and_drops_what_was_deleted(mem, wiki, ingest):
    assert counts(ingest()) == [2, 0, 0, 0]
    assert counts(ingest()) == [0, 0, 0, 2]
    assert "ops/ledger lock.md" in mem("context", ERROR).stdout

    (wiki / "ops" / "ledger lock.md").unlink()
    (wiki / "notes.txt").write_text("Lunch is at one.")

    assert counts(ingest("--dry-run")) == counts(ingest()) == [0, 1, 1, 0]
    assert mem.json("context", ERROR)["matches"] == []


def test_each_project_has_its_own_docs(ingest):
    assert counts(ingest("--project", "shop")) == counts(ingest()) == [2, 0, 0, 0]


def test_binary_and_huge_files_and_links_that_lead_outside_are_skipped_and_counted(mem, wiki, ingest, tmp_path):
    (tmp_path / "private.md").write_text("quokka")
    (wiki / "out.md").symlink_to(tmp_path / "private.md")
    (wiki / "up").symlink_to(tmp_path)
    (wiki / "image.md").write_bytes(b"quokka\0\1")
    (wiki / "huge.md").write_text("quokka " * (MAX_DOC_BYTES // 6))
    (wiki / "main.py").write_text("quokka = 1")
    (wiki / ".trash").mkdir()
    (wiki / ".trash" / "old.md").write_text("quokka")

    changes = ingest()

    assert (changes["added"], changes["skipped"]) == (2, {"other": 1, "binary": 1, "huge": 1, "link": 2})
    assert mem.json("query", "quokka")["results"] == []


def test_a_failed_run_leaves_the_old_docs(mem, wiki, ingest):
    source = ingest()["source"]
    wiki.rename(wiki.with_name("moved"))

    assert str(wiki) in mem.refuses("ingest", "--source", source)
    assert mem.json("context", ERROR)["tier_3"]


def test_a_match_names_its_commit_and_a_branch_can_be_chosen(mem, wiki):
    first = commit(wiki)
    git(wiki, "branch", "stable")
    (wiki / "ops" / "ledger lock.md").unlink()
    commit(wiki)

    said = mem("ingest", "--source", f"git:{wiki.as_uri()}#stable").stdout

    assert f"at {first[:12]}: 2 added" in said
    assert mem.json("context", ERROR)["matches"][0]["commit"] == first


def test_a_token_in_the_address_is_not_stored_or_shown(mem, wiki, monkeypatch):
    commit(wiki)
    rewriting = {"COUNT": "1", "KEY_0": f"url.{wiki.parent}/.insteadOf", "VALUE_0": "https://ci:hunter2@git.invalid/"}
    for name, value in rewriting.items():
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)

    assert mem.json("ingest", "--source", "git:https://ci:hunter2@git.invalid/wiki")["source"] == (
        "git:https://git.invalid/wiki"
    )
    assert "hunter2" not in mem.refuses("ingest", "--source", "git:https://ci:hunter2@git.invalid/gone")


def test_a_link_into_a_hidden_folder_within_is_followed(mem, wiki):
    (wiki / "..data").mkdir()
    (wiki / "..data" / "tides.md").write_text("High at noon.")
    (wiki / "tides.md").symlink_to(Path("..data", "tides.md"))

    assert mem.json("ingest", "--source", f"doc:{wiki}")["added"] == 3


def test_what_is_no_source_of_docs_is_refused_with_the_remedy(mem, wiki, tmp_path):
    (tmp_path / "empty").mkdir()

    assert "holds no Markdown" in mem.refuses("ingest", "--source", f"doc:{tmp_path / 'empty'}")
    assert "git:URL" in mem.refuses("ingest", "--source", "git:")
    assert "--source doc:" in mem.refuses("ingest", wiki)
    assert "PATH" in mem("ingest", exits=2).stderr
    assert "only --project" in mem("ingest", "--source", f"doc:{wiki}", "--watch", exits=2).stderr


@pytest.mark.parametrize("harm", ["utf-16", "huge", "link", "linked folder"])
def test_a_doc_that_can_no_longer_be_read_stays_and_is_named(mem, wiki, ingest, tmp_path, harm):
    source, doc = ingest()["source"], wiki / "ops" / "ledger lock.md"
    if harm.startswith("link"):
        moved = doc if harm == "link" else doc.parent
        moved.symlink_to(moved.rename(tmp_path / "elsewhere"))
    else:
        doc.write_bytes(doc.read_text().encode("utf-16") if harm == "utf-16" else b"a " * MAX_DOC_BYTES)

    assert counts(ingest()) == [0, 0, 0, 1]
    assert "1 doc that could not be read: ops/ledger lock.md" in mem("ingest", "--source", source).stderr
    assert mem.json("context", ERROR)["tier_3"]


def test_much_that_is_gone_at_once_is_erased_only_with_the_flag_but_a_move_needs_none(mem, wiki, ingest):
    for number in range(12):
        (wiki / "ops" / f"{number}.md").write_text(f"Page {number}")
    source = ingest()["source"]
    (wiki / "ops").rename(wiki / "runbooks")
    assert counts(ingest()) == [13, 0, 13, 1]
    (wiki / "runbooks").rename(wiki.with_name("away"))
    (wiki / "new.md").write_text("New")

    assert counts(ingest("--dry-run")) == [1, 0, 13, 1]
    assert "13 of its 14 docs" in mem.refuses("ingest", "--source", source)
    assert counts(ingest("--allow-erasure")) == [1, 0, 13, 1]


def test_a_folder_whose_disk_is_not_mounted_erases_nothing(mem, wiki):
    mem("ingest", "--source", f"doc:{wiki}")
    wiki.rename(wiki.with_name("disk"))
    wiki.mkdir()

    assert "--allow-erasure" in mem.refuses("ingest", "--source", f"doc:{wiki}")
