import subprocess

import pytest

from hardwon.importing import ImportOptions, import_log, parts
from hardwon.model.problems import InvalidInputError
from tests.logs import ClaudeLog, lines
from tests.transcripts import pushing

pytestmark = pytest.mark.database("sqlite", "postgresql")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "session.jsonl"


def learn(memory, path, **options):
    imported = import_log(memory, path, ImportOptions(**options))
    return [memory.ingest_status(one.ingest_id, project=one.project, wait=30) for one in imported.statuses]


def test_one_fix_spans_two_reads_of_a_log_that_ended_in_half_a_line(memory, path):
    whole = str(ClaudeLog().failing().row("assistant", "Très simple").fixing()).encode()
    path.write_bytes(whole[: whole.index("è".encode()) + 1])
    assert [(one.records, one.learned.fixes) for one in learn(memory, path)] == [(2, 0)]
    path.write_bytes(whole)
    assert [(one.records, one.learned.fixes) for one in learn(memory, path)] == [(2, 1)]
    assert learn(memory, path) == []
    assert [fix.steps for fix in memory.fixes().fixes] == [["git push -u origin cart"]]


@pytest.mark.parametrize("erased", ["ingest", "project"])
def test_what_was_erased_comes_back_only_when_asked(memory, path, erased):
    log = ClaudeLog().failing()
    [status] = learn(memory, log.save(path))
    if erased == "ingest":
        memory.forget_ingest(status.ingest_id)
    else:
        memory.forget_project("shop")
    learn(memory, log.fixing().save(path))
    assert memory.status().records == 1
    learn(memory, path, again=True)
    assert memory.status().records == 3


def test_a_run_stays_in_its_project_when_the_repository_gets_a_remote(memory, path, tmp_path):
    subprocess.run(["git", "init", tmp_path / "store"], check=True, capture_output=True)
    log = ClaudeLog(tmp_path / "store").failing()
    learn(memory, log.save(path))
    subprocess.run(["git", "-C", tmp_path / "store", "remote", "add", "origin", "host.test:acme/store"], check=True)
    assert [(one.project, one.records) for one in learn(memory, log.fixing().save(path))] == [("store", 1)]
    other = ClaudeLog(tmp_path / "store", "other").failing().save(path)
    assert [one.project for one in learn(memory, other)] == ["store"]


def test_a_deleted_worktree_is_named_after_its_checkout(memory, path):
    [status] = learn(memory, ClaudeLog("/gone/shop/.claude/worktrees/cart").failing().save(path))
    assert status.project == "shop"


def test_a_long_run_is_sent_in_parts(memory, path, monkeypatch):
    monkeypatch.setattr(parts, "_PART_BYTES", 10)
    statuses = learn(memory, ClaudeLog().failing().fixing().save(path))
    assert ([one.records for one in statuses], statuses[-1].learned.fixes) == ([1, 1, 1], 1)


def test_a_log_that_has_only_begun_holds_nothing_yet(memory, path):
    path.write_text('{"type": "us')
    assert learn(memory, path) == []


def test_a_file_that_is_no_log_is_refused(memory, path):
    path.write_text(lines(pushing()))
    with pytest.raises(InvalidInputError, match="not an agent's log"):
        import_log(memory, path)
